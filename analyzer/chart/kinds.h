// The three ways of laying out a selection, each in a file of its own.
#pragma once

#include "analyzer/chart/chart.h"
#include "analyzer/query/selection.h"

namespace pca {

Chart reportChart(Selection& selection);  // histogram and table
Chart sourceChart(Selection& selection, const Model& model);
Chart treeChart(Selection& selection);

// The title of the column for Key::detail; empty if the viewpoint has none.
std::string_view detailTitleOf(Viewpoint viewpoint);

}  // namespace pca
