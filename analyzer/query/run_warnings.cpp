#include "analyzer/query/run_warnings.h"

#include <fmt/core.h>

#include <map>
#include <set>

#include "common/base/counted.h"

namespace pca {
namespace {

void warnOfMissingRanks(const Plan& plan, std::vector<std::string>& warnings) {
    struct World {
        std::set<std::uint32_t> ranks;
        std::size_t size = 0;
    };
    std::vector<std::map<WorldKey, World>> worlds(plan.profile->runs.size());
    for (const ProfiledProcess& process : plan.profile->processes) {
        if (process.rank.rank == noRank) continue;
        World& world = worlds[process.run][process.rank.world];
        world.ranks.insert(process.rank.rank);
        world.size = std::max<std::size_t>(world.size, process.rank.size);
    }
    for (std::size_t run = 0; run < worlds.size(); ++run) {
        std::size_t present = 0;
        std::size_t due = 0;
        for (const auto& [key, world] : worlds[run]) {
            present += world.ranks.size();
            due += std::max(world.size, world.ranks.size());
        }
        const std::string share = fmt::format("{} of {} ranks", present, due);
        if (present < due &&
            plan.profile->runs[run].run.partialReason.find(share) == std::string::npos)
            warnings.push_back(fmt::format("run {} has only {}", plan.runReferences[run], share));
    }
}

}  // namespace

std::vector<std::string> warningsOf(const Selection& selection) {
    const Plan& plan = selection.plan();
    std::vector<std::string> warnings = plan.warnings;
    const Profile& profile = *plan.profile;
    for (std::size_t i = 0; i < profile.runs.size(); ++i) {
        const ProfiledRun& run = profile.runs[i];
        if (run.lostFrames > 0) {
            warnings.push_back(fmt::format("run {} is partial: skipped {}, and salvaged the rest",
                                           plan.runReferences[i],
                                           counted(run.lostFrames, "damaged frame")));
        } else if (!run.run.partialReason.empty()) {
            warnings.push_back(
                fmt::format("run {} is partial: {}", plan.runReferences[i], run.run.partialReason));
        }
    }
    warnOfMissingRanks(plan, warnings);
    if (profile.lostNameFrames > 0) {
        warnings.push_back(fmt::format("skipped {} of names, so some code may be unknown",
                                       counted(profile.lostNameFrames, "damaged frame")));
    }
    if (profile.hasUnplacedCounts) {
        warnings.emplace_back(
            "skipped some counts, since the map of their code is missing or damaged");
    }
    warnings.insert(warnings.end(), selection.warnings().begin(), selection.warnings().end());
    return warnings;
}

}  // namespace pca
