// The two-dimensional chart: the rows of a histogram by two viewpoints, arranged as cells. The
// first viewpoint runs down and the second across. Row::bar is how strong a cell's colour is.
#pragma once

#include "analyzer/chart/chart.h"

namespace pca {

class Selection;
struct Plan;

struct Grid {
    struct Cell {
        std::uint32_t line = 0;
        std::uint32_t column = 0;
    };

    std::vector<std::shared_ptr<const Key>> lines;
    std::vector<std::shared_ptr<const Key>> columns;
    // By row of the chart, which are in this order: line by line, and then by column.
    std::vector<Cell> cells;
    std::string strongest;  // the amount that has the full colour
};

// Whether its items are numbers, whose order an axis should keep.
bool isScale(Selection& selection, Viewpoint viewpoint);
// Ranks are too many for a label each, and their pattern shows only when all are in sight.
bool isOfRanks(Viewpoint viewpoint);

Plan planGrid(const Model& model, Request request);
// To a histogram by two viewpoints.
void addGrid(Selection& selection, Chart& chart);

}  // namespace pca
