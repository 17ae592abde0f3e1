#include "analyzer/draw/flame_stacks.h"

namespace pca {

FlameStacks::FlameStacks(const Chart& chart) : rows_(chart.rows) {
    double idle = 0;
    double all = 0;
    for (std::size_t row = 0; row < rows_.size(); row += rows_[row].descendants + 1) {
        if (rows_[row].kind != Row::Kind::item) continue;
        idle += rows_[row].amounts[0].idleInclusive;
        all += rows_[row].amounts[0].inclusive;
    }
    leavesOutIdle_ = idle > 0 && idle < all * (1 - 1e-9) && chart.request.sort != Sort::value &&
                     chart.request.sort != Sort::inclusive;

    struct Level {
        std::size_t row = Spot::none;
        double next = 0;  // where its next callee begins
    };
    std::vector<Level> path(1);
    for (const Row& row : rows_) {
        path.resize(row.depth + 1);
        const bool isFrame = row.kind == Row::Kind::item;
        weights_.push_back(isFrame ? row.amounts[0].inclusive -
                                         (leavesOutIdle_ ? row.amounts[0].idleInclusive : 0)
                                   : 0);
        starts_.push_back(path.back().next);
        parents_.push_back(path.back().row);
        path.back().next += weights_.back();
        path.push_back({weights_.size() - 1, starts_.back()});
    }
    // --top and --min may have left out whole stacks.
    total_ = leavesOutIdle_ ? path.front().next
                            : std::max(path.front().next, chart.heading.totals[0].value);
}

std::pair<std::size_t, std::size_t> FlameStacks::descendantsOf(std::size_t row) const {
    if (row == Spot::none) return {0, rows_.size()};
    return {row + 1, row + 1 + rows_[row].descendants};
}

bool FlameStacks::isWithin(std::size_t row, std::size_t outer) const {
    const auto [first, end] = descendantsOf(outer);
    return row == outer || (row >= first && row < end);
}

}  // namespace pca
