// What a reader must know before the rows: which runs, how long they took, and what is missing.
#pragma once

#include <string>
#include <vector>

#include "analyzer/chart/chart.h"
#include "analyzer/query/selection.h"
#include "analyzer/query/tally.h"

namespace pca {

// A chart with its request, heading and field names, and no columns or rows yet. `subject` follows
// the metric in the title, as "by routine" does.
Chart startChart(Selection& selection, const std::vector<GrandTotal>& totals,
                 const std::string& subject);

// Once nothing more is added to it.
void makePrintable(Heading& heading);

// "by thread and state"
std::string byViewpoints(const Request& request);

}  // namespace pca
