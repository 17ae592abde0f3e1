// Keeps plans between runs, since finding the system calls in a large library takes longer than
// many programs run. Whatever goes wrong with the cache, the plan is made afresh.
//
// A plan is code that will run in the user's programs, so the directory must be theirs alone.
#pragma once

#include <filesystem>
#include <optional>

#include "collector/patch/plan.h"

namespace pca {

class PlanCache {
public:
    // $XDG_CACHE_HOME/pca/plans, or the same under ~/.cache.
    PlanCache();

    // Any thread may ask.
    Plan planFor(const ElfFile& file, const Elf64_Phdr& segment) const;

private:
    void store(const std::filesystem::path& path, const std::string& plan) const;
    void dropOldest() const;

    std::optional<std::filesystem::path> directory_;
    std::string planner_;  // tells this build of PCA from others
};

}  // namespace pca
