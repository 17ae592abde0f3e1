// The X histogram: a histogram by one viewpoint, whose rows stand side by side as columns.
#pragma once

#include "analyzer/chart/chart.h"

namespace pca {

class Selection;
struct Plan;

Plan planColumns(const Model& model, const Request& request);
// Along a scale, puts the rows in its order, and adds the empty ones between them.
void arrangeColumns(Selection& selection, Chart& chart);

void addEmptyRow(Chart& chart, const std::shared_ptr<const Key>& key);

}  // namespace pca
