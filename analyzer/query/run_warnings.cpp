#include "analyzer/query/run_warnings.h"

#include <fmt/core.h>

#include "common/base/counted.h"

namespace pca {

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
