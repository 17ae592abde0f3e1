// The part of a heading that says whether a program is bound by computing or by I/O. It is about
// the runs as a whole, whatever the filters.
#pragma once

#include <vector>

#include "analyzer/chart/chart.h"
#include "analyzer/query/plan.h"
#include "analyzer/query/tally.h"

namespace pca {

void summarizeTime(const Plan& plan, const std::vector<GrandTotal>& totals, Heading& heading);

// Whether its times are all from imported traces, which have no samples and no states of threads.
bool isTraced(const Plan& plan);

}  // namespace pca
