#include "analyzer/chart/heading.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "analyzer/chart/figures.h"
#include "analyzer/chart/gap_text.h"
#include "analyzer/chart/mpi_notes.h"
#include "analyzer/chart/number_text.h"
#include "analyzer/chart/recorded_notes.h"
#include "analyzer/chart/run_text.h"
#include "analyzer/chart/time_summary.h"
#include "analyzer/query/readings.h"
#include "analyzer/query/run_warnings.h"
#include "analyzer/query/tabulate.h"
#include "common/base/counted.h"
#include "common/base/printable.h"

namespace pca {
namespace {

constexpr std::size_t mostListed = 3;

void append(std::string& list, std::string_view item, std::string_view separator = ", ") {
    list.append(list.empty() ? "" : separator).append(item);
}

// "83.3% of lines covered: 10 of 12, and 2 accepted"
std::string coverageText(const Total& total) {
    const PointCounts& counts = total.points.value();
    if (!counts.share())
        return fmt::format("No {} to cover: all {} are accepted", total.pointKind, counts.accepted);
    return fmt::format(
        "{} of {} covered: {} of {}{}", percentText(*counts.share()), total.pointKind,
        counts.covered, counts.due(),
        counts.accepted > 0 ? fmt::format(", and {} accepted", counts.accepted) : "");
}

std::string titleOf(const Plan& plan, const std::vector<Total>& totals,
                    const std::string& subject) {
    if (std::ranges::all_of(plan.series, &Series::isCoverage)) return coverageText(totals.front());
    std::string metrics;
    std::string amounts;
    for (std::size_t i = 0; i < totals.size(); ++i) {
        std::string name(titleOf(plan.series[i]));
        if (i > 0 && !plan.series[i].query->isImported() && !name.starts_with("I/O") &&
            !name.starts_with("MPI"))
            name.front() = static_cast<char>(std::tolower(name.front()));
        const char* separator = i + 1 == totals.size() ? " and " : ", ";
        append(metrics, name, separator);
        append(amounts, amountText(plan.series[i], totals[i].value, totals[i].value), separator);
    }
    const std::string samples = counted(totals.front().samples, "sample");
    if (totals.size() == 1 && plan.series.front().query->isSampled() && !isTraced(plan))
        amounts += ", " + samples;
    if (totals.size() == 1 && plan.series.front().facts->whySampled)
        amounts += ", placed by " + samples;
    return fmt::format("{} {}: {}", metrics, subject, amounts);
}

void noteRuns(const Plan& plan, Heading& heading) {
    const std::vector<ProfiledRun>& runs = plan.profile->runs;
    if (plan.request.runs.empty() && runs.size() == 1 && !plan.series.front().isCoverage() &&
        plan.request.viewpoints.front() == Viewpoint::run) {
        heading.warnings.emplace_back("this is the newest run only; --run all takes in the others");
    }
    if (runs.size() <= mostListed) {
        for (std::size_t i = 0; i < runs.size(); ++i) {
            heading.notes.push_back(describeRun(runs[i].run, plan.runReferences[i]));
        }
        return;
    }
    // Consecutive runs of a file are given as a range.
    std::string list;
    for (std::size_t first = 0, last = 0; first < runs.size(); first = ++last) {
        while (last + 1 < runs.size() && runs[last + 1].run.file == runs[last].run.file &&
               runs[last + 1].run.number == runs[last].run.number + 1)
            ++last;
        append(list, plan.runReferences[first] +
                         (last > first ? fmt::format(" to {}", runs[last].run.number) : ""));
    }
    heading.notes.push_back("Runs " + list);
}

bool showsPlaces(const Request& request) {
    return request.kind == ChartKind::tree || request.kind == ChartKind::source ||
           std::ranges::any_of(request.viewpoints, isPlace) ||
           std::ranges::any_of(request.filters, isPlace, &Filter::key);
}

void noteRules(const Plan& plan, Heading& heading) {
    const Request& request = plan.request;
    std::string filters;
    for (const Filter& filter : request.filters) append(filters, spell(filter));
    if (!filters.empty()) heading.notes.push_back("Only where " + filters);

    std::string toOwnCode;
    for (const Series& series : plan.series) {
        if (series.charge != Charge::ownCode) continue;
        append(toOwnCode, fmt::format("{}:{}", series.query->name, series.metric->name));
    }
    const bool hasOwnCode = std::ranges::any_of(plan.profile->places.sites, &Site::inOwnImage);
    const Series& first = plan.series.front();
    const char* amount =
        first.query->isExact() ? "What is counted"
        : first.query->isSampled() || (first.query->isOfMpi() && !first.metric->isWhole())
            ? "Time"
            : "What happens";
    if (!toOwnCode.empty() && hasOwnCode && showsPlaces(request)) {
        heading.notes.push_back(
            fmt::format("{} in libraries is charged to the own code that called them{}.", amount,
                        plan.series.size() > 1 ? " (" + toOwnCode + ")" : ""));
    }
    if (request.up > 0 && showsPlaces(request)) {
        heading.notes.push_back(fmt::format("{} is charged {} toward the callers.", amount,
                                            counted(request.up, "frame")));
    }
    if (plan.series.front().ownCodeOnly && !plan.series.front().isCoverage())
        heading.notes.emplace_back("Only own code");
    if (toOwnCode.empty() && std::ranges::none_of(plan.series, &Series::ownCodeOnly) &&
        !(request.includes.empty() && request.excludes.empty())) {
        heading.warnings.emplace_back(
            "--include and --exclude say what own code is, so they need --charge own-code; to "
            "leave rows out, use --where 'module!=GLOB'");
    }
}

// For one who has given no options yet, and sees little of their own program.
void noteWaysOn(const Plan& plan, const GrandTotal& total, Heading& heading) {
    const Request& request = plan.request;
    if (request.charge || request.up > 0 || !request.filters.empty() || !showsPlaces(request))
        return;
    const Query& query = *plan.series.front().query;
    if (query.isOfMpi()) return;
    if (!query.hasStacks()) {
        if (total.inLibraries <= total.tally.value / 2 || request.kind == ChartKind::source) return;
        heading.notes.push_back(
            fmt::format("{} is in system headers and other code that is not your own; --charge "
                        "own-code leaves it out.",
                        percentText(total.inLibraries / total.tally.value)));
    } else if (total.samples == 0 && query.isSampled() && !isTraced(plan)) {
        heading.notes.emplace_back(
            "No sample was taken; that needs a longer run, or a shorter --interval.");
    } else if (total.inLibraries > total.tally.value / 2 && total.tally.count == 0) {
        heading.notes.push_back(
            fmt::format("{} is in libraries; --charge own-code shows the code that called them.",
                        percentText(total.inLibraries / total.tally.value)));
    }
}

void noteCounting(const Plan& plan, const std::vector<GrandTotal>& totals, Heading& heading) {
    const Series& first = plan.series.front();
    const Total* coverage = heading.coverage();
    if (coverage != nullptr && !std::ranges::all_of(plan.series, &Series::isCoverage)) {
        heading.notes.push_back(coverageText(*coverage));
    }
    if (first.reading == Reading::routinePoints && !plan.request.points) {
        heading.notes.emplace_back(
            "Only entries were counted, which inlined routines lack; for lines: pca collect "
            "--range lines");
    }
    if (std::ranges::any_of(totals, &GrandTotal::overlaps)) {
        heading.notes.emplace_back("The rows have points in common, so they do not add up.");
    }
    if (first.reading == Reading::entriesByCaller) {
        heading.notes.emplace_back(
            "Entries through a pointer or from another image have no direct call; "
            "pca collect -q calls finds their callers.");
    }
    if (first.query->isExact() && uses(plan.request, Viewpoint::time)) {
        heading.notes.emplace_back(
            "Counts are collected now and then, and each lot is shown at its end.");
    }
}

void noteGaps(const Plan& plan, Heading& heading) {
    const Total& total = heading.totals.front();
    if (total.wholeStacks < 1) {
        heading.notes.push_back(
            fmt::format("{} of the stacks are cut short; their outer callers lack that {}.",
                        percentText(1 - total.wholeStacks), total.whole ? "amount" : "time"));
    }
    std::set<std::string> omissions;
    for (const ProfiledRun& run : plan.profile->runs) {
        for (const Omission& omission : run.omissions) {
            omissions.insert(fmt::format("{} ({})", omission.what, omission.why));
        }
    }
    std::string list;
    std::size_t listed = 0;
    for (const std::string& omission : omissions) {
        if (listed++ < mostListed) append(list, omission, "; ");
    }
    if (listed > mostListed) list += fmt::format("; and {} more", listed - mostListed);
    if (listed > 0) heading.notes.push_back("Not measured: " + list);
}

std::vector<std::string_view> fieldNamesOf(Selection& selection) {
    std::vector<Viewpoint> viewpoints = selection.plan().request.viewpoints;
    if (selection.plan().request.kind == ChartKind::source) viewpoints.push_back(Viewpoint::line);
    if (selection.plan().request.kind == ChartKind::tree &&
        std::ranges::none_of(viewpoints, isPlace)) {
        viewpoints.push_back(Viewpoint::routine);
    }
    std::vector<std::string_view> names;
    for (const Viewpoint viewpoint : viewpoints) {
        for (const std::string_view name : selection.dimension(viewpoint).fieldNames) {
            if (std::ranges::count(names, name) == 0) names.push_back(name);
        }
    }
    return names;
}

}  // namespace

Chart startChart(Selection& selection, const std::vector<GrandTotal>& totals,
                 const std::string& subject) {
    const Plan& plan = selection.plan();
    Chart chart;
    chart.request = plan.request;
    chart.fieldNames = fieldNamesOf(selection);

    Heading& heading = chart.heading;
    for (std::size_t i = 0; i < totals.size(); ++i) {
        const Series& series = plan.series[i];
        const GrandTotal& total = totals[i];
        heading.totals.push_back(
            {std::string(series.query->name), std::string(series.metric->name),
             std::string(series.metric->unit.name), total.tally.value / series.metric->unit.stored,
             static_cast<std::uint64_t>(std::llround(total.samples)),
             total.samples > 0 ? total.wholeSamples / total.samples : 1,
             !series.query->isSampled() && total.samples == 0, series.query->hasStacks()});
        heading.totals.back().whole = series.metric->isWhole();
        heading.totals.back().isStatistic = series.metric->isStatistic();
        heading.totals.back().names = series.facts->valueNames;
        if (total.tally.sampled > 0) {
            heading.totals.back().sampleWeight =
                total.squaredWeights / total.tally.sampled / series.metric->unit.stored;
        }
        if (!series.isCoverage()) continue;
        heading.totals.back().points = total.points;
        heading.totals.back().pointKind = nameOfPoints(series.reading);
    }
    heading.title = titleOf(plan, heading.totals, subject);
    heading.runs = plan.runReferences;
    heading.warnings = warningsOf(selection);
    noteRuns(plan, heading);
    heading.notes.insert(heading.notes.end(), plan.notes.begin(), plan.notes.end());
    if (std::ranges::any_of(plan.series,
                            [](const Series& each) { return each.query->isSampled(); }))
        summarizeTime(plan, totals, heading);
    noteMpi(plan, heading);
    noteCounting(plan, totals, heading);
    noteRules(plan, heading);
    noteRecorded(plan, heading);
    noteWaysOn(plan, totals.front(), heading);
    noteGaps(plan, heading);
    noteUninstrumented(selection, heading);
    return chart;
}

void makePrintable(Heading& heading) {
    heading.title = printable(heading.title);
    for (std::string& note : heading.notes) note = printable(note);
    for (std::string& warning : heading.warnings) warning = printable(warning);
}

std::string byViewpoints(const Request& request) {
    std::string names;
    for (const Viewpoint viewpoint : request.viewpoints) {
        append(names, infoOf(viewpoint).name, " and ");
    }
    return "by " + names;
}

}  // namespace pca
