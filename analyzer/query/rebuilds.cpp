#include "analyzer/query/rebuilds.h"

#include <algorithm>
#include <ranges>
#include <vector>

namespace pca {

std::map<const Run*, std::string> findOutdatedRuns(const Model& model,
                                                   const std::set<const Run*>& runs) {
    std::vector<const Run*> byAge(runs.begin(), runs.end());
    std::ranges::stable_sort(byAge, {}, [](const Run* run) { return run->start.unixTime; });

    // One run can see several builds at a path, as when it runs the compiler itself.
    using Builds = std::map<std::string, std::set<ImageKey>>;  // by path
    Builds current;
    std::map<const Run*, std::string> outdated;
    for (const Run* run : std::views::reverse(byAge)) {
        Builds builds;
        for (const ImageUse& image : model.rosterOf(*run).images) {
            if (image.own) builds[image.path].insert(image.key);
        }
        for (const auto& [path, keys] : builds) {
            const std::set<ImageKey>& latest = current.try_emplace(path, keys).first->second;
            if (!std::ranges::includes(latest, keys)) outdated.try_emplace(run, path);
        }
    }
    return outdated;
}

}  // namespace pca
