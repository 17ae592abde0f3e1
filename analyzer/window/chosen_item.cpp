#include "analyzer/window/chosen_item.h"

#include <algorithm>

namespace pca {
namespace {

bool shows(const Row& row, const Key& wanted) {
    return row.kind == Row::Kind::item && std::ranges::any_of(row.keys, [&](const auto& key) {
               return key->viewpoint == wanted.viewpoint && key->label == wanted.label &&
                      key->filters == wanted.filters;
           });
}

// A routine has a row for each path to it in a tree.
std::optional<std::size_t> heaviestShowing(const Chart& chart, const Key& wanted) {
    const auto weight = [&](std::size_t row) {
        const std::vector<Amount>& amounts = chart.rows[row].amounts;
        return amounts.empty() ? std::pair(0.0, 0.0)
                               : std::pair(amounts.front().value, amounts.front().inclusive);
    };
    std::optional<std::size_t> best;
    for (std::size_t row = 0; row < chart.rows.size(); ++row) {
        if (shows(chart.rows[row], wanted) && (!best || weight(row) > weight(*best))) best = row;
    }
    return best;
}

// The first line of what the question is about: accepted code, or else what still needs a test.
std::optional<std::size_t> firstGap(const Chart& chart, const Total& total) {
    using enum LineMark::State;
    for (const auto state :
         {total.metric == "accepted" ? accepted : uncovered, partlyCovered, covered}) {
        const auto found = std::ranges::find_if(
            chart.rows, [&](const Row& row) { return row.mark && row.mark->state == state; });
        if (found != chart.rows.end()) return found - chart.rows.begin();
    }
    return chart.hottestRow;
}

}  // namespace

void ChosenItem::choose(const Chart& chart, std::size_t row) {
    const Row& chosen = chart.rows.at(row);
    const auto key = chosen.keys.empty() ? nullptr : chosen.keys.front();
    if (chart.request.kind == ChartKind::source) {
        sourceLine_ = key;
        return;
    }
    item_ = key;
    sourceLine_ = nullptr;
    forItsCallees_ = chart.request.kind == ChartKind::tree || chart.request.sort == Sort::inclusive;
}

std::optional<std::size_t> ChosenItem::rowIn(const Chart& chart) const {
    for (const auto& key : {sourceLine_, item_}) {
        if (const auto row = key ? heaviestShowing(chart, *key) : std::nullopt) return row;
    }
    const bool isSource = chart.request.kind == ChartKind::source;
    return isSource && !forItsCallees_ ? hottestLine(chart) : chart.hottestRow;
}

std::optional<std::size_t> hottestLine(const Chart& chart) {
    if (const Total* total = chart.heading.coverage()) return firstGap(chart, *total);
    const auto busy = [](const Row& row) {
        return row.kind == Row::Kind::item ? row.amounts.at(0).value - row.amounts.at(0).idle : 0;
    };
    const auto best = std::ranges::max_element(chart.rows, {}, busy);
    if (best == chart.rows.end() || busy(*best) <= 0) return chart.hottestRow;
    return best - chart.rows.begin();
}

}  // namespace pca
