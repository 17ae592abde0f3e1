#include "analyzer/window/spot_walk.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "analyzer/query/coverage.h"
#include "analyzer/query/dimension.h"
#include "analyzer/window/row_search.h"

namespace pca {
namespace {

bool walksAccepted(const Chart& chart) {
    const Total* total = chart.heading.coverage();
    return total != nullptr && total->metric == "accepted";
}

bool walksGaps(const Chart& chart) {
    return chart.heading.totals.front().points.has_value();
}

// The first line of each stretch of code that did not run, in the order of the source.
Keys gapsOf(const Model& model, const Request& request, PointState wanted) {
    Keys gaps;
    for (const ModuleCoverage& module : coverageOf(model, request).modules) {
        const auto add = [&](std::uint32_t line) {
            gaps.push_back(std::make_shared<const Key>(lineKey(module.module, line, "")));
        };
        const LineCoverage* before = nullptr;
        for (const LineCoverage& line : module.lines) {
            const bool lacksBranch = request.points == Points::branches &&
                                     wanted == PointState::uncovered && line.isPartlyCovered();
            const bool goesOn =
                before && before->state == wanted && before->routine == line.routine;
            if ((line.state == wanted && !goesOn) || lacksBranch) add(line.line);
            before = &line;
        }
        for (const RoutineCoverage& routine : module.routines) {
            if (module.lines.empty() && routine.state == wanted) add(routine.line);
        }
    }
    return gaps;
}

Keys hotLinesOf(const Model& model, Request request) {
    request.kind = ChartKind::histogram;
    request.viewpoints = {Viewpoint::line};
    Keys lines;
    for (const Row& row : makeChart(model, request).rows) {
        const bool hasSource = !row.keys.empty() && row.keys.front()->line > 0;
        if (hasSource && !row.idle) lines.push_back(row.keys.front());
    }
    return lines;
}

// The one after `index`, or before it, and round again. With no index, the first or the last.
std::size_t neighbourOf(std::optional<std::size_t> index, std::size_t count, bool forward) {
    if (!index) return forward ? 0 : count - 1;
    return (*index + (forward ? 1 : count - 1)) % count;
}

// Gaps are in the order of the source, so the walk goes on from wherever the selection is.
std::size_t lineAfter(const Keys& lines, const Key* here, bool inOrder, bool forward) {
    if (here == nullptr) return neighbourOf({}, lines.size(), forward);
    const auto placeOf = [](const auto& key) { return std::pair(moduleOf(*key), key->line); };
    const auto found =
        inOrder ? std::ranges::lower_bound(lines, placeOf(here), {}, placeOf)
                : std::ranges::find_if(lines, [&](const auto& key) { return isSame(*key, *here); });
    const std::size_t index = found - lines.begin();
    if (found != lines.end() && (isSame(**found, *here) || !forward)) {
        return neighbourOf(index, lines.size(), forward);
    }
    return found != lines.end() ? index : neighbourOf({}, lines.size(), forward || !inOrder);
}

double heatOf(const Chart& chart, const Row& row) {
    const Row::Kind walked = chart.request.disassemble ? Row::Kind::part : Row::Kind::item;
    if (row.kind != walked || row.amounts.empty()) return 0;
    if (!row.changes.empty()) {
        const Difference& change = row.changes.front().own;
        return change.isReal() ? std::abs(change.amount()) : 0;
    }
    if (walksGaps(chart)) {
        const PointCounts points = row.points.value_or(PointCounts());
        return (walksAccepted(chart) ? points.accepted : points.uncovered) > 0 ? 1 : 0;
    }
    const Amount& amount = row.amounts.front();
    const bool byInclusive = chart.request.sort == Sort::inclusive || chart.request.neighbours;
    return byInclusive ? amount.inclusive : amount.value - amount.idle;
}

}  // namespace

SpotWalk::SpotWalk(Exploration& exploration) : exploration_(exploration) {
    exploration.listen([this](Exploration::Change change) {
        if (change != Exploration::Change::chart && change != Exploration::Change::data) return;
        const auto index = std::exchange(arriving_, std::nullopt);
        if (index && change == Exploration::Change::chart && exploration_.chart() &&
            !exploration_.selectedKeys().empty() &&
            isSame(*exploration_.selectedKeys().front(), *lines_.at(*index))) {
            tellPlace(*index, lines_.size());
        } else {
            walked_.reset();
        }
    });
}

void SpotWalk::walk(bool forward) {
    const Step& step = exploration_.step();
    if (!exploration_.chart() || step.listsCalls) return;
    if (step.view() != View::source || step.isCompared() || !step.search.empty()) {
        return walkRows(forward);
    }
    Request request = step.request;
    request.element.clear();
    request.viewpoints.clear();
    if (request == walked_) return walkLines(forward);

    const bool ofGaps = walksGaps(*exploration_.chart());
    const PointState state =
        walksAccepted(*exploration_.chart()) ? PointState::accepted : PointState::uncovered;
    exploration_.pursue([this, request, ofGaps, state, forward](const Model& model) {
        const Keys lines = ofGaps ? gapsOf(model, request, state) : hotLinesOf(model, request);
        return Exploration::Planned(std::nullopt, [this, request, lines, forward] {
            walked_ = request;
            lines_ = lines;
            walkLines(forward);
        });
    });
}

void SpotWalk::walkRows(bool forward) {
    const Chart& chart = *exploration_.chart();
    std::vector<std::pair<double, std::size_t>> spots;
    for (std::size_t row = 0; row < chart.rows.size(); ++row) {
        const double heat = heatOf(chart, chart.rows[row]);
        if (heat > 0 && hasText(chart, chart.rows[row], exploration_.step().search)) {
            spots.emplace_back(-heat, row);
        }
    }
    if (spots.empty()) return tellPlace(0, 0);
    std::ranges::sort(spots);
    const auto here = std::ranges::find_if(
        spots, [&](const auto& spot) { return spot.second == exploration_.selectedRow(); });
    const std::size_t index =
        here == spots.end() ? 0 : neighbourOf(here - spots.begin(), spots.size(), forward);
    exploration_.select(spots[index].second);
    tellPlace(index, spots.size());
}

void SpotWalk::walkLines(bool forward) {
    if (lines_.empty()) return tellPlace(0, 0);
    const Chart& chart = *exploration_.chart();
    const Keys& selected = exploration_.selectedKeys();
    const std::size_t index = lineAfter(lines_, selected.empty() ? nullptr : selected.front().get(),
                                        walksGaps(chart), forward);
    if (const auto row = heaviestShowing(chart, {lines_[index]})) {
        exploration_.select(*row);
        return tellPlace(index, lines_.size());
    }
    Request request = exploration_.step().request;
    request.element = lines_[index]->element;
    Step next = stepRequesting(exploration_.step(), request);
    next.selection.choose(request, {lines_[index]});
    arriving_ = index;
    exploration_.take(next);
}

void SpotWalk::tellPlace(std::size_t index, std::size_t count) {
    const Chart& chart = *exploration_.chart();
    const auto [one, none] = exploration_.step().isCompared()
                                 ? std::pair("Change", "Nothing changed beyond the sampling error")
                             : walksAccepted(chart) ? std::pair("Accepted", "Nothing is accepted")
                             : walksGaps(chart)     ? std::pair("Gap", "There is no gap")
                                                    : std::pair("Hot spot", "There is no hot spot");
    exploration_.tell(count == 0 ? none : fmt::format("{} {} of {}", one, index + 1, count));
}

}  // namespace pca
