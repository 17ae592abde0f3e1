// A trace as facts. It is far too large to be facts as it is, so for each scan it is folded into
// just the rows that the scan can tell apart.
#pragma once

#include <vector>

#include "analyzer/model/mpi/trace.h"
#include "analyzer/query/time_axis.h"

namespace pca {

// The columns of values, which hold the bits of doubles.
enum FoldedColumn : std::uint8_t { foldedValue, foldedCount, foldedClaim, foldedColumnCount };

// Without blocks, and with the attributes that the request uses, each in a column of its own.
std::shared_ptr<const Facts> describeTrace(const Plan& plan, const Series& series);

// Whether a call or message has it from its times, and not from its shape.
bool isOfTimes(Viewpoint viewpoint);
std::uint32_t codeOf(const Attribute& attribute, const Shape& shape);
std::uint32_t codeOf(const Attribute& attribute, const Shape& shape, const Stretch& stretch);

// `segments` is null if the scan has no use for time. Without `keepsStacks`, rows have any stack.
std::vector<FactBlock> foldTrace(const Plan& plan, const Series& series,
                                 const std::vector<TimeSegment>* segments, bool keepsStacks);

}  // namespace pca
