// The rows of a call tree as frames side by side: where each begins, and how wide it is.
#pragma once

#include <vector>

#include "analyzer/chart/chart.h"
#include "analyzer/draw/picture.h"

namespace pca {

// The root, which spans all, is Spot::none.
class FlameStacks {
public:
    explicit FlameStacks(const Chart& chart);

    // As in the call tree's bars, idle threads count only if the chart is sorted by amount.
    bool leavesOutIdle() const { return leavesOutIdle_; }

    // In the metric's unit.
    double startOf(std::size_t row) const { return row == Spot::none ? 0 : starts_[row]; }
    double weightOf(std::size_t row) const { return row == Spot::none ? total_ : weights_[row]; }

    std::size_t parentOf(std::size_t row) const { return parents_[row]; }
    std::size_t levelOf(std::size_t row) const {
        return row == Spot::none ? 0 : rows_[row].depth + 1;
    }
    // Its descendants are the rows from the first up to the second.
    std::pair<std::size_t, std::size_t> descendantsOf(std::size_t row) const;
    bool isWithin(std::size_t row, std::size_t outer) const;

private:
    const std::vector<Row>& rows_;
    bool leavesOutIdle_ = false;
    double total_ = 0;
    std::vector<double> starts_;
    std::vector<double> weights_;
    std::vector<std::size_t> parents_;
};

}  // namespace pca
