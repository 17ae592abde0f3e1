#include "analyzer/query/readings.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "common/base/error.h"

namespace pca {
namespace {

// In the order of Points.
constexpr std::array pointReadings{Reading::routinePoints, Reading::linePoints,
                                   Reading::codepathPoints, Reading::branchPoints};

Reading readingOfCoverage(const Request& request) {
    std::optional<Points> points = request.points;
    for (const auto& [viewpoint, its] : {std::pair(Viewpoint::codepath, Points::codepaths),
                                         std::pair(Viewpoint::branch, Points::branches)}) {
        if (!uses(request, viewpoint)) continue;
        if (points.value_or(its) != its) {
            throw UsageError(fmt::format("by {} the points are {}, and cannot also be {}",
                                         infoOf(viewpoint).name, nameOfPoints(readingOf(its)),
                                         nameOfPoints(readingOf(*points))));
        }
        points = its;
    }
    if (request.up > 0) throw UsageError("coverage has no callers for --up to move it to");
    return readingOf(points.value_or(Points::lines));
}

Reading readingOfCounts(const Metric& metric, const Request& request) {
    const bool byCodepath = uses(request, Viewpoint::codepath);
    const bool byLine = uses(request, Viewpoint::line) || request.kind == ChartKind::source;
    if (uses(request, Viewpoint::caller) || request.up > 0) {
        if (metric.name != "count" || byCodepath || (byLine && request.up == 0)) {
            throw UsageError(
                "counts knows callers only for the entries of routines, as in --by caller,routine; "
                "for whole stacks: pca collect -q calls -- PROGRAM");
        }
        return Reading::entriesByCaller;
    }
    if (metric.name == "instructions") return Reading::instructions;
    if (metric.name == "calls-made") return Reading::callsMade;
    return byCodepath ? Reading::codepathCounts : byLine ? Reading::lineCounts : Reading::entries;
}

}  // namespace

Reading readingFor(const Query& query, const Metric& metric, const Request& request) {
    if (request.kind == ChartKind::tree && !query.hasStacks()) {
        throw UsageError(
            fmt::format("{} has no stacks to make a tree of; for the exact call tree: pca collect "
                        "-q calls -- PROGRAM",
                        query.name));
    }
    switch (query.method) {
        case Method::counted: return readingOfCounts(metric, request);
        case Method::covered: return readingOfCoverage(request);
        case Method::callsTraced: return Reading::calls;
        default: return Reading::time;
    }
}

Reading readingOf(Points points) {
    return pointReadings.at(static_cast<std::size_t>(points));
}

std::string_view nameOfPoints(Reading reading) {
    return pointsChoices()[std::ranges::find(pointReadings, reading) - pointReadings.begin()].name;
}

bool uses(const Request& request, Viewpoint viewpoint) {
    return std::ranges::count(request.viewpoints, viewpoint) > 0 ||
           std::ranges::count(request.filters, viewpoint, &Filter::key) > 0;
}

Needs detailNeededBy(const Request& request) {
    using enum Viewpoint;
    Needs needs;
    needs.codepaths = uses(request, codepath);
    needs.events = uses(request, event);
    needs.snapshots = drawingOf(request) == Drawing::timeline;
    for (const Viewpoint viewpoint : {thread, process, task, Viewpoint::time, event}) {
        needs.snapshots = needs.snapshots || uses(request, viewpoint);
    }
    return needs;
}

}  // namespace pca
