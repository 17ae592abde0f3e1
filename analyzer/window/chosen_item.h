// What the user has chosen, apart from any one chart, so that each chart can find its own row.
#pragma once

#include <optional>

#include "analyzer/chart/chart.h"

namespace pca {

class ChosenItem {
public:
    // A line of source narrows the selection; a row of any other chart replaces it.
    void choose(const Chart& chart, std::size_t row);

    // The heaviest row that shows it. Without one, the chart's hottest.
    std::optional<std::size_t> rowIn(const Chart& chart) const;

private:
    std::shared_ptr<const Key> item_;
    std::shared_ptr<const Key> sourceLine_;
    bool forItsCallees_ = false;  // chosen where rows rank by their inclusive values
};

// The line of a source chart that takes the most time itself, whatever its calls take. With
// coverage, the first that is not covered.
std::optional<std::size_t> hottestLine(const Chart& chart);

}  // namespace pca
