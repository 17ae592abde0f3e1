#include "analyzer/query/excuses.h"

#include <fmt/core.h>

#include <algorithm>

#include "analyzer/model/module_text.h"

namespace pca {

Excuses::Excuses(const Plan& plan, std::vector<std::string>& warnings)
    : plan_(plan), warnings_(warnings), byModule_(plan.profile->places.modules.size()) {}

const Acceptance& Excuses::of(std::uint32_t module) {
    std::optional<Acceptance>& known = byModule_[module];
    if (known) return *known;
    known = find(plan_.profile->places.modules[module]);
    warnings_.insert(warnings_.end(), known->warnings.begin(), known->warnings.end());
    for (const StaleEntry& stale : known->stale) {
        warnings_.push_back(fmt::format("the ANC entry for {} is stale: {}",
                                        describe(plan_.project.entries[stale.entry]), stale.why));
    }
    return *known;
}

Acceptance Excuses::find(const Module& module) {
    if (module.standIn) return {};
    const Project& project = plan_.project;
    const ModuleText text = readModule(*plan_.model, *plan_.profile, project, module);
    const bool hasComments = text.bytes && text.bytes->find("LCOV_EXCL_") != std::string::npos;
    if (module.hashes.size() > 1) {
        warnings_.push_back(module.path +
                            " differs between these builds, so their lines may not agree");
    }
    if (!text.bytes || text.hasChanged) {
        if (hasComments) {
            warnings_.push_back(module.path +
                                " has changed since the run, so its LCOV_EXCL comments do not "
                                "count; collect again");
        }
        return findAcceptance(project, module.path,
                              module.hashes.empty() ? ContentHash{} : module.hashes.back());
    }
    // Most modules have neither, and are not worth cutting into lines.
    if (!hasComments &&
        std::ranges::count(project.entries, project.nameOf(module.path), &AncEntry::module) == 0) {
        return {};
    }
    return findAcceptance(project, module.path, sourceLinesOf(text).lines);
}

void Excuses::noteCovered(std::size_t entry) {
    if (std::ranges::count(covered_, entry) > 0) return;
    covered_.push_back(entry);
    warnings_.push_back(fmt::format("the ANC entry for {} is stale: its code is now covered",
                                    describe(plan_.project.entries[entry])));
}

}  // namespace pca
