#include "analyzer/window/chosen_item.h"

#include <algorithm>

#include "analyzer/query/pattern.h"

namespace pca {
namespace {

bool shows(const Row& row, const Keys& wanted) {
    const auto has = [&](const auto& key) {
        return std::ranges::any_of(row.keys, [&](const auto& own) { return isSame(*own, *key); });
    };
    return !wanted.empty() && row.kind == Row::Kind::item && std::ranges::all_of(wanted, has);
}

// Where the rows are routines, that of a line.
std::optional<std::size_t> routineWith(const Chart& chart, const Key& line) {
    const auto found = std::ranges::find_if(chart.rows, [&](const Row& row) {
        return !row.keys.empty() && row.keys.front()->viewpoint == Viewpoint::routine &&
               row.keys.front()->label == line.detail &&
               moduleOf(*row.keys.front()) == moduleOf(line);
    });
    return found == chart.rows.end() ? std::nullopt : heaviestShowing(chart, {found->keys.front()});
}

std::string routineOfKey(const Key& key) {
    if (key.viewpoint == Viewpoint::routine || key.viewpoint == Viewpoint::caller) {
        const bool isNoCode = key.detail.empty() && key.label.starts_with('(');  // "(unsampled)"
        return key.filters.empty() || isNoCode ? "" : key.filters.front().value;
    }
    if (key.line == 0 || key.detail.empty() || key.element.empty()) return "";
    return literalPattern(key.detail).append(homeSeparator).append(key.element);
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

bool isSame(const Key& one, const Key& other) {
    return one.viewpoint == other.viewpoint && one.label == other.label &&
           one.filters == other.filters;
}

// Beside a routine, its caller only says which part of it is meant.
std::string routineOf(const Keys& keys) {
    std::string found;
    for (const auto& key : keys) {
        const std::string routine = routineOfKey(*key);
        if (!routine.empty() && (found.empty() || key->viewpoint != Viewpoint::caller))
            found = routine;
    }
    return found;
}

std::string moduleOf(const Key& key) {
    for (const Field& field : key.fields) {
        const auto* path = std::get_if<std::string>(&field.value);
        if (path && field.name.ends_with("module") && !key.element.empty()) return *path;
    }
    return "";
}

// A routine has a row for each path to it in a tree.
std::optional<std::size_t> heaviestShowing(const Chart& chart, const Keys& wanted) {
    const auto weight = [&](std::size_t row) {
        const std::vector<Amount>& amounts = chart.rows[row].amounts;
        return amounts.empty() ? std::pair(0.0, 0.0)
                               : std::pair(amounts.front().value, amounts.front().inclusive);
    };
    std::optional<std::size_t> best;
    for (std::size_t row = 0; row < chart.rows.size() && !wanted.empty(); ++row) {
        if (shows(chart.rows[row], wanted) && (!best || weight(row) > weight(*best))) best = row;
    }
    return best;
}

void ChosenItem::choose(const Request& request, const Keys& keys, std::optional<std::size_t> row) {
    row_ = row;
    if (request.kind == ChartKind::source) {
        sourceLine_.assign(keys.begin(), keys.begin() + (keys.empty() ? 0 : 1));
        return;
    }
    item_ = keys;
    sourceLine_.clear();
    forItsCallees_ = request.kind == ChartKind::tree || request.sort == Sort::inclusive;
}

std::optional<std::size_t> ChosenItem::rowIn(const Chart& chart) const {
    const bool isSource = chart.request.kind == ChartKind::source;
    const Keys& latest = sourceLine_.empty() ? item_ : sourceLine_;
    if (row_ && *row_ < chart.rows.size()) {
        const Keys& there = chart.rows[*row_].keys;
        if (!there.empty() && !latest.empty() && isSame(*there.front(), *latest.front()) &&
            (isSource || shows(chart.rows[*row_], latest)))
            return row_;
    }
    if (chart.request.neighbours) {
        const auto found = std::ranges::find(chart.rows, Row::Role::routine, &Row::role);
        if (found != chart.rows.end()) return found - chart.rows.begin();
    }
    if (chart.request.disassemble) return chart.hottestRow;
    if (const auto row = heaviestShowing(chart, latest)) return row;
    for (const Keys& keys : {sourceLine_, item_}) {
        for (const auto& key : keys) {
            if (const auto row = heaviestShowing(chart, {key})) return row;
            if (const auto row = key->line > 0 ? routineWith(chart, *key) : std::nullopt)
                return row;
        }
    }
    return isSource && !forItsCallees_ ? hottestLine(chart) : chart.hottestRow;
}

std::string ChosenItem::routine() const {
    const std::string ofLine = routineOf(sourceLine_);
    return ofLine.empty() ? routineOf(item_) : ofLine;
}

std::optional<std::size_t> hottestLine(const Chart& chart) {
    if (!chart.heading.baseRuns.empty() || chart.request.disassemble) return chart.hottestRow;
    if (const Total* total = chart.heading.coverage()) return firstGap(chart, *total);
    const auto busy = [](const Row& row) {
        return row.kind == Row::Kind::item ? row.amounts.at(0).value - row.amounts.at(0).idle : 0;
    };
    const auto best = std::ranges::max_element(chart.rows, {}, busy);
    if (best == chart.rows.end() || busy(*best) <= 0) return chart.hottestRow;
    return best - chart.rows.begin();
}

}  // namespace pca
