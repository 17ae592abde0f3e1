// The amounts of a timeline, and the order of its lanes.
#include <algorithm>
#include <numeric>
#include <ranges>
#include <unordered_map>

#include "analyzer/chart/timeline.h"
#include "analyzer/model/mpi/trace.h"
#include "analyzer/query/scan.h"

namespace pca {
namespace {

// Process time leaves blank what the elapsed time of the same runs explains. Null if it cannot.
const Measure* backdropOf(const Plan& plan) {
    const Series& series = plan.series[0];
    const auto hasElapsed = [](const ProfiledRun& run) { return run.run.has("elapsed"); };
    if (series.query->name != "cpu" || series.metric->name != "time" || plan.layers ||
        !std::ranges::all_of(plan.profile->runs, hasElapsed))
        return nullptr;
    return &*std::ranges::find(series.facts->measures, "elapsed", &Measure::query);
}

// Threads stand in the order in which they began, and idle ones last. Gives each lane's row.
std::vector<std::size_t> orderLanes(Selection& selection, const std::vector<bool>& idles,
                                    Chart& chart) {
    constexpr double slight = 0.02;  // of the busiest
    const Viewpoint lanes = chart.request.viewpoints[0];
    std::unordered_map<const Key*, Item> items;
    for (Item item = 0; item < idles.size(); ++item)
        items[selection.keyOf(lanes, item).get()] = item;
    const auto itemOf = [&](const Row& row) { return items.at(row.keys[0].get()); };
    for (Row& row : chart.rows) row.idle = row.idle || (idles[itemOf(row)] && row.bar < slight);
    if (chart.request.sort == Sort::automatic && infoOf(lanes).basis == Basis::thread) {
        std::ranges::sort(chart.rows, {},
                          [&](const Row& row) { return std::pair(row.idle, itemOf(row)); });
    }
    if (chart.hottestRow) chart.hottestRow = 0;
    std::vector<std::size_t> rows(idles.size(), chart.rows.size());
    for (std::size_t row = 0; row < chart.rows.size(); ++row) rows[itemOf(chart.rows[row])] = row;
    return rows;
}

// By item: its place among the layers, which it also lists.
std::vector<std::uint32_t> orderLayers(Selection& selection, std::optional<Viewpoint> viewpoint,
                                       const Scan& scan, Timeline& timeline) {
    if (!viewpoint) return {0};
    std::vector<double> sums(selection.dimension(*viewpoint).size);
    for (const Context& part : scan.contexts) sums[part.items[0]] += part.frames[0].tally.value;
    std::vector<Item> items(sums.size());
    std::iota(items.begin(), items.end(), 0);
    if (viewpoint != Viewpoint::state) {
        std::erase_if(items, [&](Item item) { return sums[item] <= 0; });
        std::ranges::stable_sort(items, std::greater(), [&](Item item) {
            const bool isApplication =
                viewpoint == Viewpoint::function && item == applicationFunction;
            return std::pair(isApplication, sums[item]);
        });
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

}  // namespace

void fillLanes(Selection& selection, Chart& chart, Timeline& timeline) {
    const Plan& plan = selection.plan();
    const Viewpoint lanes = chart.request.viewpoints[0];
    Series series = plan.series[0];
    std::optional<Viewpoint> layers = plan.layers;
    timeline.isOfThreadTime = series.query->isSampled() && lanes == Viewpoint::thread;
    if (const Measure* backdrop = timeline.isOfThreadTime ? backdropOf(plan) : nullptr) {
        series.measure = backdrop;
        layers = Viewpoint::state;
        timeline.hasBackdrop = true;
    }

    // In this order, each lane's contexts come bin by bin.
    std::vector<Viewpoint> viewpoints{Viewpoint::time, lanes};
    if (layers) viewpoints.insert(viewpoints.begin(), *layers);
    const std::size_t laneAt = viewpoints.size() - 1;
    const Scan scan = scanFacts(selection, series, viewpoints, Frames::ignored);

    std::vector<bool> idles(selection.dimension(lanes).size);
    for (const Context& part : scan.contexts) {
        if (part.frames[0].tally.idle > 0) idles[part.items.at(laneAt)] = true;
    }
    const std::vector<std::size_t> rowOf = orderLanes(selection, idles, chart);
    const std::vector<std::uint32_t> layerOf = orderLayers(selection, layers, scan, timeline);
    timeline.lanes.resize(chart.rows.size());
    for (const Context& part : scan.contexts) {
        const std::size_t row = rowOf[part.items.at(laneAt)];
        if (row >= timeline.lanes.size()) continue;
        timeline.lanes[row].push_back({part.items.at(laneAt - 1),
                                       layerOf[layers ? part.items[0] : 0],
                                       part.frames[0].tally.value / timeline.unit.stored});
    }
    for (std::vector<Timeline::Slot>& lane : timeline.lanes) {
        if (timeline.isOfThreadTime) lane = withoutOverlaps(lane, secondsInBin(timeline));
        sortAndJoin(lane);
    }
    timeline.fullAmount = fullAmountOf(timeline, plan);
}

}  // namespace pca
