#include "analyzer/model/mpi/application.h"

#include <cmath>
#include <span>
#include <unordered_map>

namespace pca {
namespace {

// Slices are scaled to the exact time a few at once. Singly, their weights would count for nothing.
// All at once, they would drift from their moments, and a wait be blamed on the wrong routine.
constexpr std::uint32_t samplesScaledAtOnce = 8;
constexpr std::size_t mostScaledAtOnce = 64;

void takeOutPausedCalls(Lane& lane, std::vector<Interval>& pauses) {
    if (std::ranges::count(lane.shapes, 0U, &Shape::count) == 0) return;
    const auto isPaused = [&](std::size_t row) { return lane.shapes[lane.shape[row]].count == 0; };
    const std::size_t count = lane.shape.size();
    for (std::size_t row = 0; row < count; ++row) {
        if (!isPaused(row)) continue;
        if (row == 0 || !isPaused(row - 1)) pauses.push_back({lane.start[row]});
        pauses.back().end = lane.start[row] + lane.duration[row];
    }
    const auto thin = [&](auto& column) {
        std::size_t kept = 0;
        for (std::size_t row = 0; row < count; ++row) {
            if (!isPaused(row)) column[kept++] = column[row];
        }
        column.resize(kept);
    };
    thin(lane.start);
    thin(lane.duration);
    thin(lane.wait);
    thin(lane.cause);
    thin(lane.shape);
}

// `shares` ascend, and so do the starts of the pauses, of which the last never ends.
std::vector<Lane::Placement> withPauses(const std::vector<Lane::Placement>& shares,
                                        const std::vector<Interval>& pauses) {
    std::vector<Lane::Placement> placements;
    Nanoseconds now = 0;
    const auto add = [&](Lane::Placement placement) {
        if (placement.end <= now) return;
        placements.push_back(placement);
        now = placement.end;
    };
    auto share = shares.begin();
    for (const Interval& pause : pauses) {
        for (; share->end < pause.start; ++share) add(*share);
        add({pause.start, share->shape, share->samples});
        add({pause.end, Lane::unmeasuredShape});
    }
    return placements;
}

// A clock that runs only in the measured gaps between a lane's calls.
class OutsideClock {
public:
    explicit OutsideClock(const Lane& lane) {
        gaps_.reserve(lane.start.size() + 2);
        gaps_.emplace_back();
        forEachStretch(lane, [&](const Stretch& stretch) {
            if (lane.shapes[stretch.shape].function != applicationFunction) return;
            gaps_.push_back({stretch.to, gaps_.back().reading + stretch.to - stretch.from});
        });
    }

    Nanoseconds readingAt(Nanoseconds time) const {
        const auto gap = std::ranges::upper_bound(gaps_, time, {}, &Gap::end);
        if (gap == gaps_.end()) return gaps_.back().reading;
        return std::max(std::prev(gap)->reading + (gap->end - time), gap->reading) -
               (gap->end - time);
    }

    Nanoseconds timeOf(Nanoseconds reading) const {
        const auto gap = std::ranges::lower_bound(gaps_, reading, {}, &Gap::reading);
        return gap == gaps_.end() ? gaps_.back().end : gap->end - (gap->reading - reading);
    }

private:
    struct Gap {
        Nanoseconds end = 0;
        Nanoseconds reading = 0;
    };
    std::vector<Gap> gaps_;
};

double weightOf(const OutsideSlice& slice) {
    return static_cast<double>(slice.when.end - slice.when.start);
}

// A sample saw its stack at its end, whereas other slices had theirs all along.
void keepWithin(Interval life, std::vector<OutsideSlice>& slices) {
    for (OutsideSlice& slice : slices) {
        const bool isLate = slice.when.end > life.end && slice.samples > 0;
        slice.when = {std::max(slice.when.start, life.start),
                      isLate ? 0 : std::min(slice.when.end, life.end)};
    }
    std::erase_if(slices,
                  [](const OutsideSlice& each) { return each.when.end <= each.when.start; });
    std::ranges::stable_sort(slices, {}, [](const OutsideSlice& each) { return each.when.end; });
}

std::vector<Lane::Placement> sharesOf(std::span<const OutsideSlice> slices,
                                      const OutsideClock& clock, const auto& shapeOf) {
    std::vector<Lane::Placement> shares;
    Nanoseconds shared = 0;
    double weight = 0;
    std::uint64_t samples = 0;
    for (std::size_t first = 0, last = 0; last < slices.size(); ++last) {
        weight += weightOf(slices[last]);
        samples += slices[last].samples;
        const bool isFinal = last + 1 == slices.size();
        const bool areEnough = samples >= samplesScaledAtOnce || last - first >= mostScaledAtOnce;
        if (!isFinal && (!areEnough || slices[last + 1].when.end == slices[last].when.end))
            continue;
        const Nanoseconds reading = clock.readingAt(isFinal ? endOfTime : slices[last].when.end);
        const double scale = static_cast<double>(reading - shared) / weight;
        for (double sum = 0; first <= last; ++first) {
            sum += weightOf(slices[first]);
            const Nanoseconds end =
                std::min<Nanoseconds>(shared + std::llround(sum * scale), reading);
            shares.push_back(
                {clock.timeOf(end), shapeOf(slices[first].stack), slices[first].samples});
        }
        shared = reading;
        weight = 0;
        samples = 0;
    }
    return shares;
}

}  // namespace

void placeApplication(Lane& lane, Interval life, std::vector<Interval> pauses,
                      std::vector<OutsideSlice> slices, Node unsampled) {
    takeOutPausedCalls(lane, pauses);
    pauses.push_back({0, life.start});
    pauses.push_back({life.end, endOfTime});
    std::ranges::sort(pauses, {}, &Interval::start);

    std::unordered_map<Node, std::uint32_t> shapes;
    const auto shapeOf = [&](Node stack) {
        const auto [entry, isNew] = shapes.try_emplace(stack, lane.shapes.size());
        if (isNew) lane.shapes.push_back({stack, lane.thread, applicationFunction});
        return entry->second;
    };
    lane.placements = withPauses({{endOfTime, shapeOf(unsampled)}}, pauses);
    keepWithin(life, slices);
    if (slices.empty()) return;
    std::vector<Lane::Placement> shares = sharesOf(slices, OutsideClock(lane), shapeOf);
    shares.back().end = endOfTime;
    lane.placements = withPauses(shares, pauses);
}

}  // namespace pca
