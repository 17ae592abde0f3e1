// The viewpoints whose rows are ranges of numbers: size, duration, block and address. This is how
// their numbers are typed and shown.
#pragma once

#include "analyzer/model/scale.h"
#include "analyzer/query/dimension.h"

namespace pca {

bool hasRanges(Viewpoint viewpoint);

// Where the request's filters need its ranges cut. Throws UsageError for a malformed number.
Cuts cutsFor(Viewpoint viewpoint, const Request& request);

// Its items are the attribute's codes.
Dimension rangeDimension(const Attribute& attribute);

}  // namespace pca
