#include "analyzer/compare/noise_rule.h"

#include <algorithm>
#include <cmath>

#include "analyzer/query/readings.h"

namespace pca {
namespace {

// How much one run differs from the next, where the program does the same in both.
constexpr double spreadOfTime = 0.05;
constexpr double spreadInKernel =
    0.25;  // the time of single calls; switches; what reaches a device
constexpr double spreadOfFaults = 0.01;
constexpr double shortestTime = 0.001;

double usualSpreadOf(const Series& series) {
    const Query& query = *series.query;
    if (query.isSampled()) return spreadOfTime;
    if (query.isOfMpi() && series.metric->unit.name == secondsUnit.name) return spreadOfTime;
    if (query.name == "faults") return spreadOfFaults;
    const std::string_view unit = series.metric->unit.name;
    if (query.isImported()) return unit == secondsUnit.name ? spreadOfTime : 0;
    return unit == secondsUnit.name || unit == "switches" || unit == "blocks" ? spreadInKernel : 0;
}

double secondsCalled(const std::vector<Heading>& headings, std::string_view name) {
    double sum = 0;
    for (const Heading& heading : headings) {
        const auto field = std::ranges::find(heading.times, name, &Field::name);
        if (field == heading.times.end()) continue;
        if (const auto* seconds = std::get_if<double>(&field->value)) sum += *seconds;
    }
    return sum;
}

// Waiting for a processor stretches what runs by this factor.
double stretchOf(const std::vector<Heading>& headings) {
    const double waiting = secondsCalled(headings, "waiting");
    const double busy = secondsCalled(headings, "running") + waiting +
                        secondsCalled(headings, "blocked") - secondsCalled(headings, "idle");
    return busy > waiting ? busy / (busy - waiting) : 1;
}

}  // namespace

NoiseRule::NoiseRule(const Plan& plan, std::size_t metric,
                     const std::array<std::vector<Heading>, 2>& headings)
    : baseCount_(headings[0].size()), isStatistic_(plan.series[metric].metric->isStatistic()) {
    const Series& series = plan.series[metric];
    const Request& request = plan.request;
    const bool isSampled = series.query->isSampled();
    const auto onClocks = [](Viewpoint viewpoint) { return infoOf(viewpoint).exact; };
    totalIsExact_ = isSampled && series.metric->name == "time" &&
                    std::ranges::all_of(request.filters, onClocks, &Filter::key);
    rowsAreExact_ = totalIsExact_ && request.kind != ChartKind::tree &&
                    std::ranges::all_of(request.viewpoints, onClocks);

    const RunStart& start = plan.profile->runs.back().run.start;
    const Microseconds interval =
        series.query->name == "cpu" ? start.cpuInterval : start.elapsedInterval;
    const double spread = usualSpreadOf(series);
    const bool isTime = series.metric->unit.name == secondsUnit.name;
    // Faults and switches come by chance, as samples do.
    const double leastWeight = isSampled ? static_cast<double>(interval) / secondsUnit.stored
                               : spread > 0 && !isTime ? 1
                                                       : 0;
    for (std::size_t side = 0; side < headings.size(); ++side) {
        Observations& observed = sides_.at(side);
        const auto runs = static_cast<double>(headings.at(side).size());
        for (const Heading& heading : headings.at(side)) {
            const Total& total = heading.totals[metric];
            totals_.push_back(total.value);
            observed.sampleWeight +=
                (total.sampleWeight > 0 ? total.sampleWeight : leastWeight) / runs;
            if (totalIsExact_) observed.exactTotal += total.value / runs;
        }
        observed.usualSpread = spread;
    }
    if (isTime && !isSampled) leastMargin_ = shortestTime;
    if (series.query->name == "elapsed" && !uses(request, Viewpoint::state)) {
        const double before = stretchOf(headings[0]);
        const double after = stretchOf(headings[1]);
        crowding_ = 1 - std::min(before, after) / std::max(before, after);
    }
}

Difference NoiseRule::weigh(std::span<const double> amounts, bool onTheClocks) const {
    std::array sides = sides_;
    sides[0].byRun = amounts.first(baseCount_);
    sides[1].byRun = amounts.subspan(baseCount_);
    std::array<std::vector<double>, 2> present;
    for (std::size_t i = 0; i < sides.size(); ++i) {
        Observations& side = sides.at(i);
        if (onTheClocks) side.exactTotal = side.mean();
        if (!isStatistic_) continue;
        // A run without the row has no mean there, which is not a mean of 0.
        std::ranges::remove_copy(side.byRun, std::back_inserter(present.at(i)), 0.0);
        side.byRun = present.at(i);
    }
    return differenceOf(sides[0], sides[1],
                        leastMargin_ + crowding_ * std::max(sides[0].mean(), sides[1].mean()));
}

}  // namespace pca
