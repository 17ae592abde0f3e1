// The metrics of a query whose runs bring their own.
#pragma once

#include <vector>

#include "analyzer/model/model.h"
#include "analyzer/query/request.h"

namespace pca {

struct Plan;

// The query's metrics, the default first. For `cube` they are those of the runs that the request
// chooses; the catalog's stand in where there are none.
std::vector<const Metric*> metricsOf(const Query& query, const Model* model,
                                     const Request& request);

// For a request: after its query's name, if it has a colon of its own.
std::string spellingOf(std::string_view query, std::string_view metric);

// Tells of runs that lack a metric of the plan, and of what is only estimated.
void noteOwnMetrics(Plan& plan);

}  // namespace pca
