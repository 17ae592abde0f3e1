#include "analyzer/chart/zoom.h"

#include <algorithm>
#include <array>
#include <ranges>

namespace pca {
namespace {

constexpr std::array levels{Viewpoint::image, Viewpoint::module, Viewpoint::routine,
                            Viewpoint::line, Viewpoint::codepath};

// The position in `levels` of the finest viewpoint, if there is one of them.
std::optional<std::size_t> levelOf(const std::vector<Viewpoint>& viewpoints) {
    for (std::size_t level = levels.size(); level-- > 0;) {
        if (std::ranges::count(viewpoints, levels.at(level)) > 0) return level;
    }
    return std::nullopt;
}

void dropFilters(Request& request, Viewpoint key) {
    std::erase_if(request.filters, [&](const Filter& filter) { return filter.key == key; });
}

// Values of one key are alternatives, so the old ones would widen what these narrow.
void narrowTo(Request& request, const Key& key) {
    for (const Filter& filter : key.filters) dropFilters(request, filter.key);
    request.filters.insert(request.filters.end(), key.filters.begin(), key.filters.end());
}

Request asReport(const Chart& chart, Viewpoint viewpoint) {
    Request request = chart.request;
    if (request.kind != ChartKind::table) request.kind = ChartKind::histogram;
    request.viewpoints = {viewpoint};
    request.element.clear();
    request.callers = false;
    request.drawing = Drawing::rows;
    return request;
}

}  // namespace

std::optional<Request> zoomIn(const Chart& chart, const Row& row) {
    std::vector<Viewpoint> viewpoints;
    for (const auto& key : row.keys) {
        if (key->filters.empty()) return std::nullopt;
        viewpoints.push_back(key->viewpoint);
    }
    const std::optional<std::size_t> level = levelOf(viewpoints);
    if (viewpoints.empty() || level == levels.size() - 1 ||
        std::ranges::count(viewpoints, Viewpoint::branch) > 0)
        return std::nullopt;
    Viewpoint next = level ? levels.at(*level + 1) : Viewpoint::routine;
    if (next == Viewpoint::codepath && chart.request.points == Points::branches)
        next = Viewpoint::branch;
    for (const Total& total : chart.heading.totals) {
        if (!hasViewpoint(queryNamed(total.query), next)) return std::nullopt;
    }
    Request request = asReport(chart, next);
    if (next == Viewpoint::codepath) request.points.reset();
    for (const auto& key : row.keys) narrowTo(request, *key);
    // Counts know a routine's callers, but not a line's.
    if (next == Viewpoint::line && !chart.heading.totals.front().hasStacks)
        dropFilters(request, Viewpoint::caller);
    return request;
}

std::optional<Request> zoomOut(const Chart& chart) {
    const bool byBranch = std::ranges::count(chart.request.viewpoints, Viewpoint::branch) > 0;
    const std::optional<std::size_t> level =
        byBranch ? levels.size() - 1 : levelOf(chart.request.viewpoints);
    if (level.value_or(0) == 0) return std::nullopt;
    Request request = asReport(chart, levels.at(*level - 1));
    dropFilters(request, levels.at(*level - 1));
    return request;
}

std::optional<Request> sourceOf(const Chart& chart, const Row& row) {
    for (const auto& key : std::views::reverse(row.keys)) {
        if (key->element.empty()) continue;
        Request request = asReport(chart, Viewpoint::line);
        request.kind = ChartKind::source;
        request.element = key->element;
        request.sort = Sort::automatic;
        request.top.reset();
        request.minPercent.reset();
        if (!chart.heading.totals.front().hasStacks) {
            for (const Viewpoint finer :
                 {Viewpoint::caller, Viewpoint::codepath, Viewpoint::branch})
                dropFilters(request, finer);
        }
        // A caller's lines are not among those that its callee's filters let through.
        if (key->viewpoint == Viewpoint::caller || chart.request.kind == ChartKind::tree) {
            for (const Viewpoint level : levels) dropFilters(request, level);
        }
        return request;
    }
    return std::nullopt;
}

}  // namespace pca
