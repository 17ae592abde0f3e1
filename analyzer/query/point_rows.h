// Coverage by viewpoints. A point belongs to one module, routine and line, so those rows add up.
// It can be in several images, and every thread, run or event is measured against all the points.
#pragma once

#include <array>
#include <functional>
#include <vector>

#include "analyzer/query/point_ledger.h"

namespace pca {

using PointRowVisitor = std::function<void(const std::array<Item, 2>& context,
                                           const std::array<Item, 2>& place, const PointCounts&)>;

// Throws Error if there would be millions of rows.
void forEachPointRow(Selection& selection, const Series& series, const PointLedger& ledger,
                     const std::vector<Viewpoint>& contexts, const std::vector<Viewpoint>& places,
                     const PointRowVisitor& visit);

// What a metric of coverage makes of them.
double valueOf(const Metric& metric, const PointCounts& counts);

}  // namespace pca
