// Which reading of the data answers a metric. For counts that depends on the viewpoints and
// filters: a routine's count is its entries, and a line's its executions.
#pragma once

#include "analyzer/model/reading.h"
#include "analyzer/query/plan.h"

namespace pca {

// Throws UsageError for a request that the query's data cannot answer.
Reading readingFor(const Query& query, const Metric& metric, const Request& request);

Reading readingOf(Points points);
// "lines", for Reading::linePoints.
std::string_view nameOfPoints(Reading reading);

// Whether the request has it for its rows or in a filter.
bool uses(const Request& request, Viewpoint viewpoint);

// What must be loaded for the plan's series.
Needs needsOf(const Plan& plan, Extent extent);

}  // namespace pca
