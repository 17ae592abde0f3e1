#include "analyzer/query/time_axis.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "analyzer/query/filtering.h"
#include "analyzer/query/pattern.h"
#include "common/base/error.h"

namespace pca {
namespace {

constexpr Microseconds mostBins = 20;
constexpr Microseconds latest = Microseconds{1} << 60U;  // leaves room to round up

// In a report, at least a millisecond.
Microseconds binWidthFor(Microseconds length, std::optional<std::size_t> fineBins = {}) {
    return fineBins ? roundWidthFor(length, *fineBins)
                    : std::max<Microseconds>(roundWidthFor(length, mostBins), 1000);
}

Microseconds timeOf(const Filter& filter) {
    std::string_view text = filter.value;
    const bool inMilliseconds = text.ends_with("ms");
    if (text.ends_with('s')) text.remove_suffix(inMilliseconds ? 2 : 1);
    const std::optional<double> number = parseNumber(text);
    if (!number) {
        throw UsageError(fmt::format("--where {}: '{}' is not a time, such as 1.5 or 200ms",
                                     spell(filter), filter.value));
    }
    return std::llround(std::clamp(*number * (inMilliseconds ? 1e3 : 1e6), 0.0, double{latest}));
}

double inSeconds(Microseconds time) {
    return static_cast<double>(time) / secondsUnit.stored;
}

// The parts of [0, length) that pass. `time=T` means the bin that T has in an unfiltered chart.
std::vector<TimeSegment> passingSpans(const std::vector<Filter>& filters, Microseconds length) {
    const Microseconds width = binWidthFor(length);
    std::set<Microseconds> edges{0, length};
    for (const Filter& filter : filters) {
        const Microseconds time = timeOf(filter);
        const Microseconds bin = time / width * width;
        for (const Microseconds edge : {time, bin, bin + width})
            edges.insert(std::min(edge, length));
    }
    const FilterRule rule(filters, [](const Filter& lower, const Filter& upper) {
        return timeOf(lower) < timeOf(upper);
    });
    std::vector<TimeSegment> spans;
    for (auto edge = edges.begin(); *edge < length; ++edge) {
        const Microseconds start = *edge;
        const bool passes = rule.passes([&](const Filter& filter) {
            if (filter.comparison == Comparison::less) return start < timeOf(filter);
            if (filter.comparison == Comparison::greater) return start >= timeOf(filter);
            return start / width == timeOf(filter) / width;
        });
        if (passes) spans.push_back({start, *std::next(edge)});
    }
    return spans;
}

Key binKey(Microseconds start, Microseconds width) {
    const int decimals = std::max(0, 6 - static_cast<int>(std::log10(static_cast<double>(width))));
    const double from = inSeconds(start);
    const double to = inSeconds(start + width);
    Key key = makeKey(Viewpoint::time, fmt::format("{0:.{2}f}-{1:.{2}f} s", from, to, decimals), "",
                      {{"time", from}, {"time-end", to}}, "");
    key.filters = {{Viewpoint::time, Comparison::greater, fmt::format("{}", from)},
                   {Viewpoint::time, Comparison::less, fmt::format("{}", to)}};
    return key;
}

}  // namespace

Microseconds roundWidthFor(Microseconds length, std::size_t mostParts) {
    for (Microseconds power = 1;; power *= 10) {
        for (const Microseconds width : {power, 2 * power, 5 * power}) {
            if (width * mostParts >= length) return width;
        }
    }
}

std::size_t usualBinsOf(const Request& request) {
    return drawingOf(request) == Drawing::columns ? 5 * mostBins : mostBins;
}

TimeAxis makeTimeAxis(const Plan& plan) {
    Microseconds length = std::clamp<Microseconds>(plan.request.leastDuration, 1, latest);
    for (const ProfiledRun& run : plan.profile->runs) {
        length = std::clamp(run.lastFact, length, latest);
    }
    const std::vector<TimeSegment> spans =
        passingSpans(filtersOn(Viewpoint::time, plan.request), length);

    TimeAxis axis;
    axis.dimension.fieldNames = {"time", "time-end"};
    if (spans.empty()) return axis;
    const Microseconds width = binWidthFor(spans.back().end - spans.front().start, plan.timeBins);
    const Microseconds firstBin = spans.front().start / width;
    axis.origin = firstBin * width;
    axis.binWidth = width;
    for (const TimeSegment& span : spans) {
        for (Microseconds start = span.start; start < span.end;) {
            const Microseconds bin = start / width;
            const Microseconds end = std::min(span.end, (bin + 1) * width);
            axis.segments.push_back({start, end, static_cast<Item>(bin - firstBin)});
            start = end;
        }
    }
    axis.dimension.size = axis.segments.back().bin + 1;
    axis.dimension.describe = [=](Item item) { return binKey((firstBin + item) * width, width); };
    return axis;
}

}  // namespace pca
