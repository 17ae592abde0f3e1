// The viewpoints whose rows are ranges of numbers: sizes, durations, moments, blocks and addresses.
// This is how their numbers are typed and shown.
#pragma once

#include "analyzer/model/scale.h"
#include "analyzer/query/dimension.h"

namespace pca {

bool hasRanges(Viewpoint viewpoint);
// Whether it is one of those, and its ranges are equal bins of the time since the start.
bool isMoment(Viewpoint viewpoint);

// Where the request's filters need its ranges cut. Throws UsageError for a malformed number.
Cuts cutsFor(Viewpoint viewpoint, const Request& request);

// Its items are the attribute's codes.
Dimension rangeDimension(const Attribute& attribute);

}  // namespace pca
