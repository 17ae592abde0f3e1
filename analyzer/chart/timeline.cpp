#include "analyzer/chart/timeline.h"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>
#include <ranges>
#include <unordered_map>

#include "analyzer/chart/drawings.h"
#include "analyzer/model/model.h"
#include "analyzer/model/open_datafile.h"
#include "analyzer/query/scan.h"
#include "analyzer/query/tabulate.h"
#include "common/base/error.h"
#include "common/base/printable.h"

namespace pca {
namespace {

// Thousands of lanes get coarser bins.
constexpr std::size_t mostBins = 500;
constexpr std::size_t fewestBins = 50;
constexpr std::size_t mostBinsInAllLanes = 500'000;

void checkViewpoints(const Request& request) {
    for (const Viewpoint viewpoint : request.viewpoints) {
        if (!isPlace(viewpoint) && viewpoint != Viewpoint::time) continue;
        throw UsageError(fmt::format(
            "a timeline has lanes such as thread and colours such as state, not {}; for routines "
            "over time: --chart 2d --by routine,time",
            infoOf(viewpoint).name));
    }
}

bool hasElapsed(const ProfiledRun& run) {
    return run.run.has("elapsed");
}

// Process time leaves blank what elapsed time explains.
bool isBetterAsElapsed(const Model& model, const Request& request) {
    if (!request.query.empty() || !request.metrics.empty()) return false;
    return queryOf(model, request).name == "cpu" &&
           std::ranges::all_of(makePlan(model, request).profile->runs, hasElapsed);
}

std::optional<Viewpoint> usualLayers(const Query& query, Viewpoint lanes) {
    if (query.name == "cpu") return std::nullopt;
    for (const Viewpoint viewpoint : {Viewpoint::state, Viewpoint::service}) {
        if (viewpoint != lanes && hasViewpoint(query, viewpoint)) return viewpoint;
    }
    return std::nullopt;
}

// Lanes stand in the order in which their threads began, and idle ones last.
void orderLanes(Selection& selection, Chart& chart,
                const std::unordered_map<const Key*, Item>& itemOf) {
    if (selection.plan().request.sort == Sort::automatic &&
        infoOf(chart.request.viewpoints[0]).basis == Basis::thread) {
        std::ranges::sort(chart.rows, {}, [&](const Row& row) {
            return std::pair(row.idle, itemOf.at(row.keys[0].get()));
        });
    }
    chart.hottestRow.reset();
    if (!chart.rows.empty()) chart.hottestRow = 0;
}

// By item: its place among the layers, which it also lists.
std::vector<std::uint32_t> orderLayers(Selection& selection, const Scan& scan, Timeline& timeline) {
    const std::optional<Viewpoint> viewpoint = selection.plan().layers;
    if (!viewpoint) return {0};
    std::vector<double> sums(selection.dimension(*viewpoint).size);
    for (const Context& part : scan.contexts) sums[part.items[0]] += part.frames[0].tally.value;
    std::vector<Item> items(sums.size());
    std::iota(items.begin(), items.end(), 0);
    if (viewpoint != Viewpoint::state) {
        std::erase_if(items, [&](Item item) { return sums[item] <= 0; });
        std::ranges::stable_sort(items, std::greater(), [&](Item item) { return sums[item]; });
    }
    std::vector<std::uint32_t> layerOf(sums.size());
    for (const Item item : items) {
        layerOf[item] = timeline.layers.size();
        timeline.layers.push_back(selection.keyOf(*viewpoint, item));
    }
    return layerOf;
}

double secondsInBin(const Timeline& timeline) {
    return static_cast<double>(timeline.binWidth) / secondsUnit.stored;
}

// A thread's clocks are read after the fact, so its slices of time overlap, with gaps before them.
// What a bin has no room for happened earlier.
std::vector<Timeline::Slot> withoutOverlaps(const std::vector<Timeline::Slot>& lane, double width) {
    const double negligible = width * 1e-9;
    std::vector<Timeline::Slot> moved;
    std::uint32_t bin = noIndex;
    double room = 0;
    for (Timeline::Slot slot : std::views::reverse(lane)) {
        while (slot.amount > 0) {
            if (slot.bin < bin || (room <= negligible && bin > 0)) {
                bin = std::min(slot.bin, bin - 1);
                room = width;
            }
            const double part = bin == 0 || slot.amount <= room + negligible ? slot.amount : room;
            moved.push_back({bin, slot.layer, part});
            slot.amount -= part;
            room -= part;
        }
    }
    return moved;
}

void sortAndJoin(std::vector<Timeline::Slot>& lane) {
    const auto placeOf = [](const Timeline::Slot& slot) { return std::pair(slot.bin, slot.layer); };
    std::ranges::sort(lane, {}, placeOf);
    std::vector<Timeline::Slot> joined;
    for (const Timeline::Slot& slot : lane) {
        if (joined.empty() || placeOf(joined.back()) != placeOf(slot)) {
            joined.push_back(slot);
        } else {
            joined.back().amount += slot.amount;
        }
    }
    lane = std::move(joined);
}

void fillLanes(Selection& selection, const std::vector<std::size_t>& rowOfLane,
               Timeline& timeline) {
    const Plan& plan = selection.plan();
    std::vector<Viewpoint> viewpoints{Viewpoint::time, plan.request.viewpoints[0]};
    if (plan.layers) viewpoints.insert(viewpoints.begin(), *plan.layers);
    const std::size_t binAt = viewpoints.size() - 2;
    const Scan scan = scanFacts(selection, plan.series[0], viewpoints, Frames::ignored);
    const std::vector<std::uint32_t> layerOf = orderLayers(selection, scan, timeline);
    for (const Context& part : scan.contexts) {
        const std::size_t row = rowOfLane[part.items.at(binAt + 1)];
        if (row >= timeline.lanes.size()) continue;
        timeline.lanes[row].push_back({part.items.at(binAt),
                                       layerOf[plan.layers ? part.items[0] : 0],
                                       part.frames[0].tally.value / timeline.unit.stored});
    }
    for (std::vector<Timeline::Slot>& lane : timeline.lanes) {
        if (timeline.isOfThreadTime) lane = withoutOverlaps(lane, secondsInBin(timeline));
        sortAndJoin(lane);
    }
}

// A thread's time fills a bin when it lasts as long. Other amounts go by the largest.
double fullAmountOf(const Timeline& timeline, const Plan& plan) {
    double full = plan.series[0].query->isSampled() ? secondsInBin(timeline) : 0;
    if (timeline.isOfThreadTime) return full;
    for (const std::vector<Timeline::Slot>& lane : timeline.lanes) {
        double sum = 0;
        for (std::size_t i = 0; i < lane.size(); ++i) {
            sum = lane[i].amount + (i > 0 && lane[i - 1].bin == lane[i].bin ? sum : 0);
            full = std::max(full, sum);
        }
    }
    return full;
}

std::vector<Timeline::Marker> markersOf(const Plan& plan, const Timeline& timeline) {
    std::vector<Timeline::Marker> markers(timeline.bins.size());
    for (const ProfiledRun& profiled : plan.profile->runs) {
        std::size_t lost = 0;
        for (const Events& events :
             plan.model->fileOf(profiled.run)
                 .readAll<Events>(FrameKind::events, profiled.run.id, lost)) {
            for (std::size_t i = 0; i < events.time.size(); ++i) {
                const Microseconds time = events.time[i];
                if (time < timeline.origin) continue;
                const std::size_t bin = (time - timeline.origin) / timeline.binWidth;
                if (bin >= markers.size()) continue;
                Timeline::Marker& marker = markers[bin];
                if (marker.count++ > 0 && marker.time <= time) continue;
                marker = {time, printable(events.name[i]), marker.count};
            }
        }
    }
    std::erase_if(markers, [](const Timeline::Marker& marker) { return marker.count == 0; });
    return markers;
}

}  // namespace

std::vector<Filter> Timeline::filtersFor(std::size_t first, std::size_t last) const {
    return {bins.at(first)->filters.front(), bins.at(last)->filters.back()};
}

Plan planTimeline(const Model& model, Request request) {
    checkViewpoints(request);
    if (request.viewpoints.empty()) request.viewpoints = {Viewpoint::thread};
    const Viewpoint lanes = request.viewpoints.front();
    if (isBetterAsElapsed(model, request)) request.query = "elapsed";
    const Query& query = queryOf(model, request);
    if (!canDraw(Drawing::timeline, query)) {
        throw UsageError("coverage has no timeline; -q counts has one, from the same run");
    }
    if (const auto layers = usualLayers(query, lanes); layers && request.viewpoints.size() == 1) {
        request.viewpoints.push_back(*layers);
    }
    Plan plan = makePlan(model, request);
    if (request.viewpoints.size() > 1) plan.layers = request.viewpoints.back();
    plan.request.viewpoints = {lanes};
    const std::size_t laneCount = Selection(plan).dimension(lanes).size;
    plan.timeBins = std::clamp(mostBinsInAllLanes / (laneCount + 1), fewestBins, mostBins);
    return plan;
}

void addTimeline(Selection& selection, Chart& chart) {
    const Plan& plan = selection.plan();
    const Viewpoint lanes = plan.request.viewpoints[0];
    const Item laneCount = selection.dimension(lanes).size;
    std::unordered_map<const Key*, Item> itemOf;
    for (Item item = 0; item < laneCount; ++item) itemOf[selection.keyOf(lanes, item).get()] = item;
    orderLanes(selection, chart, itemOf);
    std::vector<std::size_t> rowOfLane(laneCount, chart.rows.size());
    for (std::size_t row = 0; row < chart.rows.size(); ++row) {
        rowOfLane[itemOf.at(chart.rows[row].keys[0].get())] = row;
    }

    const auto timeline = std::make_shared<Timeline>();
    const TimeAxis& axis = selection.timeAxis();
    timeline->origin = axis.origin;
    timeline->binWidth = std::max<Microseconds>(axis.binWidth, 1);
    for (Item bin = 0; bin < axis.dimension.size; ++bin) {
        timeline->bins.push_back(selection.keyOf(Viewpoint::time, bin));
    }
    timeline->unit = plan.series[0].metric->unit;
    timeline->isOfThreadTime = plan.series[0].query->isSampled() && lanes == Viewpoint::thread;
    timeline->lanes.resize(chart.rows.size());
    fillLanes(selection, rowOfLane, *timeline);
    timeline->fullAmount = fullAmountOf(*timeline, plan);
    timeline->markers = markersOf(plan, *timeline);
    chart.timeline = timeline;
    if (timeline->layers.empty() && std::ranges::all_of(plan.profile->runs, hasElapsed) &&
        plan.request.query == "cpu") {
        chart.heading.notes.emplace_back("Elapsed time also shows when threads waited or blocked.");
    }
    if (plan.layers) chart.request.viewpoints.push_back(*plan.layers);
}

Chart withRowForEachSlot(const Chart& chart) {
    const Timeline& timeline = *chart.timeline;
    Chart flat{chart.request, chart.heading, {}, chart.fieldNames, {}, false, {}};
    for (const auto* keys : {&timeline.bins, &timeline.layers}) {
        if (keys->empty()) continue;
        for (const Field& field : keys->front()->fields) {
            if (std::ranges::count(flat.fieldNames, field.name) == 0)
                flat.fieldNames.push_back(field.name);
        }
    }
    for (std::size_t lane = 0; lane < timeline.lanes.size(); ++lane) {
        for (const Timeline::Slot& slot : timeline.lanes[lane]) {
            Row& row = flat.rows.emplace_back();
            row.keys = {chart.rows[lane].keys[0], timeline.bins[slot.bin]};
            if (!timeline.layers.empty()) row.keys.push_back(timeline.layers[slot.layer]);
            const double share = slot.amount / chart.heading.totals[0].value;
            row.amounts = {{slot.amount, slot.amount, 0, share, share, share}};
        }
    }
    return flat;
}

}  // namespace pca
