#include "analyzer/query/gaps.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

#include "analyzer/query/readings.h"
#include "common/base/error.h"

namespace pca {
namespace {

[[noreturn]] void explainLackOfCode(const Profile& profile) {
    if (profile.hasUnplacedCounts || profile.lostNameFrames > 0) {
        throw Error("the map of the code that was counted is missing or damaged; collect again");
    }
    const ProfiledRun& run = profile.runs.back();
    const auto program = std::ranges::find_if(run.images, &ImageUse::namedProgram);
    if (program != run.images.end() && !program->hasLines) {
        throw Error(
            fmt::format("nothing was counted: {} has no line information, and ran no program or "
                        "library of your own that has; "
                        "build it with -g, do not strip it, and collect again",
                        program->path));
    }
    throw Error(
        "nothing was counted" +
        (run.run.partialReason.empty() ? "" : " (" + run.run.partialReason + ")") +
        "; build the program with -g, name any installed image with --image, and collect again");
}

}  // namespace

std::string_view reasonFor(Probing probing) {
    switch (probing) {
        case Probing::lines: break;
        case Probing::entries: return "only entries were counted";
        case Probing::notChosen: return "left out by --only";
        case Probing::undecodable: return "unknown instructions";
        case Probing::holdsData: return "holds data";
        case Probing::enteredInside: return "entered in the middle";
        case Probing::tooSmall: return "too small";
        case Probing::makesSystemCalls: return "makes system calls";
        case Probing::noRoom: return "no room in memory";
    }
    return "";
}

std::vector<Gap> findGaps(Selection& selection) {
    const Profile& profile = *selection.plan().profile;
    std::map<Probing, std::set<std::uint32_t>> found;
    for (const Series& series : selection.plan().series) {
        const std::vector<bool> builds = selection.passingBuilds(series);
        for (const Unprobed& body : series.facts->unprobed) {
            if (!builds[body.build] || !selection.counts(body.node, series)) continue;
            found[body.probing].insert(
                profile.places.sites[profile.stacks.site[body.node]].routine);
        }
    }
    std::vector<Gap> gaps;
    for (const auto& [probing, routines] : found)
        gaps.push_back({probing, {routines.begin(), routines.end()}});
    return gaps;
}

void requireProbes(const Plan& plan, const Series& series) {
    const Facts& facts = *series.facts;
    if (!series.query->isExact() || facts.probedBodies > 0) return;
    if (std::ranges::any_of(facts.blocks,
                            [](const FactBlock& block) { return !block.stack.empty(); }) &&
        series.query->hasStacks()) {
        return;
    }
    if (facts.unprobed.empty()) explainLackOfCode(*plan.profile);
    if (std::ranges::count(facts.unprobed, Probing::entries, &Unprobed::probing) > 0) {
        throw Error(fmt::format(
            "only the entries of routines were counted, and this needs their lines; to collect "
            "them: pca collect -q {} --range lines -- PROGRAM",
            series.query->name));
    }
    const Probing gravest = std::ranges::max(facts.unprobed, {}, &Unprobed::probing).probing;
    throw Error(fmt::format(
        "nothing was counted, since no routine was instrumented ({}); {}", reasonFor(gravest),
        gravest == Probing::notChosen
            ? "give --only a routine or module of the program, and collect again"
            : "-q cpu measures such code all the same"));
}

void explainLackOfPoints(Selection& selection, const Series& series) {
    const Plan& plan = selection.plan();
    const std::string_view points = nameOfPoints(series.reading);
    std::string message = fmt::format("there are no {} to cover: ", points);
    const std::vector<PointUse>& uses = series.facts->uses;
    const auto isOwn = [&](const PointUse& use) { return selection.isOwnCode(use.node); };
    if (uses.empty()) {
        message += "the code that was counted has none; try other --points";
    } else if (std::ranges::none_of(uses, isOwn)) {
        message +=
            "all that were counted are excluded, or belong to the system or the toolchain; see to "
            "--exclude and pca.xml, or add them with --include";
    } else if (const std::vector<Gap> gaps = findGaps(selection); !gaps.empty()) {
        message +=
            fmt::format("that code is not instrumented ({})", reasonFor(gaps.front().probing));
    } else if (!plan.request.filters.empty()) {
        message +=
            "none of own code passes the filters; pca report -q coverage without --where shows "
            "what there is";
    } else {
        message += "own code has none; try other --points";
    }
    for (const std::string& warning : selection.warnings()) message += "\n" + warning;
    throw Error(message);
}

}  // namespace pca
