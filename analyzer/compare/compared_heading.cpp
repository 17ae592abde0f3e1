#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "analyzer/chart/figures.h"
#include "analyzer/chart/heading.h"
#include "analyzer/chart/number_text.h"
#include "analyzer/compare/layouts.h"
#include "analyzer/model/model.h"
#include "common/base/counted.h"
#include "common/base/shell_quote.h"

namespace pca {
namespace {

using Texts = std::vector<std::string>;

bool has(const Texts& texts, const std::string& text) {
    return std::ranges::count(texts, text) > 0;
}

// "1.200 s to 0.800 s (-33.3%)"
std::string summaryOf(const Series& series, const Total& total) {
    const Difference change = total.change.value_or(Difference());
    const Unit& unit = series.metric->unit;
    const double scale = std::max(change.before, change.after);
    const std::string after = meanText(unit, change.after, scale);
    if (change.verdict == Difference::Verdict::same) return after + ", unchanged";
    const std::string remark = change.isReal() ? "" : ", within the noise";
    return fmt::format("{} to {} ({}{})", meanText(unit, change.before, scale), after,
                       growthText(change), remark);
}

std::string coverageTitle(const Total& total) {
    const auto textOf = [](const PointCounts& counts) {
        return fmt::format("{} ({} of {})", percentText(counts.share().value_or(1)), counts.covered,
                           counts.due());
    };
    return fmt::format("Coverage of {}: {} to {}", total.pointKind,
                       textOf(total.basePoints.value_or(PointCounts())),
                       textOf(total.points.value_or(PointCounts())));
}

std::string titleOf(const Plan& plan, const std::vector<Total>& totals, const Request& request) {
    if (totals.size() == 1 && totals.front().metric == "covered")
        return coverageTitle(totals.front());
    const std::string subject = request.kind != ChartKind::tree ? byViewpoints(request)
                                : request.neighbours            ? "by caller and callee"
                                : request.callers               ? "in the tree of callers"
                                                                : "in the call tree";
    std::string title;
    for (std::size_t i = 0; i < totals.size(); ++i) {
        title += fmt::format("{}{}{}: {}", i > 0 ? ". " : "", titleOf(plan.series[i]),
                             i > 0 ? "" : " " + subject, summaryOf(plan.series[i], totals[i]));
    }
    return title;
}

// What is said of every run of a side.
Texts commonNotes(const std::vector<Heading>& headings) {
    Texts notes = headings.back().notes;
    std::erase_if(notes, [&](const std::string& note) {
        return std::ranges::any_of(headings,
                                   [&](const Heading& each) { return !has(each.notes, note); });
    });
    return notes;
}

Texts allWarnings(const Plan& plan, const std::vector<Heading>& headings) {
    Texts warnings;
    const auto add = [&](const Texts& more) {
        for (const std::string& warning : more) {
            if (!has(warnings, warning)) warnings.push_back(warning);
        }
    };
    add(plan.warnings);
    for (const Heading& heading : headings) add(heading.warnings);
    return warnings;
}

// "old.pca, the mean of runs 1, 2, 3"
std::string introductionOf(const Plan& plan, const std::vector<Heading>& headings, Texts& notes) {
    constexpr std::size_t mostListed = 8;
    const std::string files = shellLine(plan.model->paths());
    const Texts& runs = plan.runReferences;
    if (headings.size() == 1) {
        // A heading's first note names its runs.
        std::string run = std::move(notes.front());
        notes.erase(notes.begin());
        run.front() = 'r';
        return files + ", " + run;
    }
    if (runs.size() > mostListed) return fmt::format("{}, the mean of {} runs", files, runs.size());
    std::string list;
    for (const std::string& run : runs) list += (list.empty() ? "" : ", ") + run;
    return fmt::format("{}, the mean of runs {}", files, list);
}

// What only one side says gets that side's name.
void addBySide(const std::array<Texts, 2>& texts, const std::array<const char*, 2>& leads,
               Texts& to) {
    for (const SideIndex side : {baseSide, newSide}) {
        for (const std::string& text : texts.at(side)) {
            if (!has(texts.at(1 - side), text)) to.push_back(leads.at(side) + text);
        }
    }
    for (const std::string& text : texts[newSide]) {
        if (has(texts[baseSide], text)) to.push_back(text);
    }
}

// A plain report's advice, and its account of the threads' states, would crowd out the changes.
bool bearsOnChange(const std::string& note) {
    return note.starts_with("Not ") || note.starts_with("Only ") || note.starts_with("Run") ||
           note.find(" left out") != std::string::npos ||
           note.find(" is charged ") != std::string::npos;
}

void noteWallTime(const JoinedRuns& runs, Heading& heading) {
    const auto meanOf = [&](SideIndex side) {
        const std::vector<ProfiledRun>& all = runs.plan(side).profile->runs;
        double sum = 0;
        for (const ProfiledRun& run : all) sum += static_cast<double>(run.wallTime());
        return sum / static_cast<double>(all.size()) / secondsUnit.stored;
    };
    if (!runs.plan(newSide).series.front().query->isSampled()) return;
    const double scale = std::max(meanOf(baseSide), meanOf(newSide));
    heading.notes.push_back(fmt::format("Wall time {} to {}", timeText(meanOf(baseSide), scale),
                                        timeText(meanOf(newSide), scale)));
}

void noteNoise(const JoinedRuns& runs, Heading& heading) {
    const bool isSingle = runs.headings(baseSide).size() == 1 || runs.headings(newSide).size() == 1;
    const auto isNoisy = [](const Total& total) {
        return total.change && total.change->margin > 0;
    };
    if (std::ranges::none_of(heading.totals, isNoisy)) return;
    heading.notes.push_back(fmt::format(
        "~ marks a change within the sampling error{}.",
        isSingle ? "; several runs a side (FILE:all) narrow it" : " and the spread of the runs"));
    constexpr double notable = 0.05;
    const double crowding = std::ranges::max(runs.rules(), {}, &NoiseRule::crowding).crowding();
    if (crowding < notable) return;
    heading.notes.push_back(fmt::format(
        "One side waited longer for processors, which can explain {:.0f}% of its time; -q cpu "
        "leaves that out.",
        100 * crowding));
}

void warnOfOddSides(const JoinedRuns& runs, Heading& heading) {
    const auto idsOf = [&](SideIndex side) {
        std::vector<RunId> ids;
        for (const ProfiledRun& run : runs.plan(side).profile->runs) ids.push_back(run.run.id);
        return ids;
    };
    if (idsOf(baseSide) == idsOf(newSide))
        heading.warnings.emplace_back("both sides have the same runs; FILE:RUN chooses others");
}

}  // namespace

Heading comparedHeading(const JoinedRuns& runs, const Request& request) {
    Heading heading;
    heading.totals = runs.headings(newSide).back().totals;
    heading.notInstrumented = runs.headings(newSide).back().notInstrumented;
    for (std::size_t i = 0; i < heading.totals.size(); ++i) {
        Total& total = heading.totals[i];
        total.value = total.change.emplace(runs.changeOfTotal(i)).after;
        total.basePoints = runs.headings(baseSide).back().totals[i].points;
        total.samples = 0;
        for (const Heading& each : runs.headings(newSide)) total.samples += each.totals[i].samples;
    }
    heading.title = titleOf(runs.plan(newSide), heading.totals, request);
    heading.runs = runs.plan(newSide).runReferences;
    heading.baseRuns = runs.plan(baseSide).runReferences;

    constexpr std::array leads{"Base: ", "New: "};
    std::array<Texts, 2> notes;
    std::array<Texts, 2> warnings;
    for (const SideIndex side : {baseSide, newSide}) {
        notes.at(side) = commonNotes(runs.headings(side));
        heading.notes.push_back(
            leads.at(side) + introductionOf(runs.plan(side), runs.headings(side), notes.at(side)));
        std::erase_if(notes.at(side), std::not_fn(bearsOnChange));
        warnings.at(side) = allWarnings(runs.plan(side), runs.headings(side));
    }
    noteWallTime(runs, heading);
    addBySide(notes, leads, heading.notes);
    addBySide(warnings, {"base: ", "new: "}, heading.warnings);
    noteNoise(runs, heading);
    warnOfOddSides(runs, heading);
    return heading;
}

}  // namespace pca
