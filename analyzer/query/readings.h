// Which reading of the data answers a metric. For counts that depends on the viewpoints and
// filters: a routine's count is its entries, and a line's its executions.
#pragma once

#include "analyzer/model/reading.h"
#include "analyzer/query/request.h"

namespace pca {

// Throws UsageError for a request that the query's data cannot answer.
Reading readingFor(const Query& query, const Metric& metric, const Request& request);

Reading readingOf(Points points);
// "lines", for Reading::linePoints.
std::string_view nameOfPoints(Reading reading);

// Whether the request has it for its rows or in a filter.
bool uses(const Request& request, Viewpoint viewpoint);

// All that a request needs besides its readings.
Needs detailNeededBy(const Request& request);

}  // namespace pca
