// What pca.xml and LCOV_EXCL comments accept in a plan's modules. A module's text is read when it
// is first asked about.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "analyzer/anc/acceptance.h"
#include "analyzer/query/plan.h"

namespace pca {

class Excuses {
public:
    // Both must outlive it. Stale entries are added to the warnings.
    Excuses(const Plan& plan, std::vector<std::string>& warnings);

    const Acceptance& of(std::uint32_t module);

    // Says that all the lines of this entry of the project have run.
    void noteCovered(std::size_t entry);
    const std::vector<std::size_t>& coveredEntries() const { return covered_; }

private:
    Acceptance find(const Module& module);

    const Plan& plan_;
    std::vector<std::string>& warnings_;
    std::vector<std::optional<Acceptance>> byModule_;
    std::vector<std::size_t> covered_;
};

}  // namespace pca
