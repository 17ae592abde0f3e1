// What the user has chosen, apart from any one chart, so that each chart can find its own row.
#pragma once

#include <optional>

#include "analyzer/chart/chart.h"

namespace pca {

using Keys = std::vector<std::shared_ptr<const Key>>;

class ChosenItem {
public:
    // A line of source narrows the selection; what is chosen in any other chart replaces it.
    // `row` tells it from its like, as long as the chart stays the same.
    void choose(const Request& request, const Keys& keys, std::optional<std::size_t> row = {});
    void forgetRow() { row_.reset(); }

    // The heaviest row that shows it. Without one, the chart's hottest.
    std::optional<std::size_t> rowIn(const Chart& chart) const;
    const Keys& item() const { return item_; }
    // A pattern for its routine; empty if it lies in none.
    std::string routine() const;

private:
    Keys item_;
    Keys sourceLine_;
    std::optional<std::size_t> row_;
    bool forItsCallees_ = false;  // chosen where rows rank by their inclusive values
};

bool isSame(const Key& one, const Key& other);
std::string routineOf(const Keys& keys);  // as ChosenItem::routine
std::string moduleOf(const Key& key);     // the path, if it has source
std::optional<std::size_t> heaviestShowing(const Chart& chart, const Keys& wanted);

// The line of a source chart that takes the most time itself, whatever its calls take. With
// coverage, the first that is not covered.
std::optional<std::size_t> hottestLine(const Chart& chart);

}  // namespace pca
