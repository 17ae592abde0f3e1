// Turns Score-P's regions, and their nesting, into the stacks and names of a run. There is no code
// behind them, so addresses are made up: one for each line of a region that is met.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <tuple>
#include <unordered_map>
#include <vector>

#include "analyzer/import/run_draft.h"

namespace pca {

// Nesting beyond this is taken for damage.
inline constexpr std::size_t deepestImport = 100'000;
void requireNesting(std::size_t depth);  // throws Error

struct Region {
    std::string name;
    std::string symbol{};
    std::string file{};
    std::uint32_t line = 0;
    bool ofMpi = false;  // its paradigm is that

    bool isMpiFunction() const;
};

class RegionStacks {
public:
    using Index = std::uint32_t;

    // Indexes count from 0.
    Index addRegion(Region region);
    const Region& region(Index index) const { return regions_[index]; }

    // The stack in which `caller` has called the region. It is at the given line, or without one at
    // its opening.
    StackId frame(StackId caller, Index region);
    StackId frame(StackId caller, Index region, const std::string& file, std::uint32_t line);

    void addTo(RunDraft& run, const std::string& program) const;

private:
    struct Site {
        Index region = 0;
        std::string file;
        std::uint32_t line = 0;

        auto operator<=>(const Site&) const = default;
    };

    std::uint32_t siteOf(const Site& site);
    StackId stackOf(StackId caller, std::uint32_t site);

    std::vector<Region> regions_;
    std::vector<std::uint32_t> openings_;  // by region: its site, or noIndex
    std::map<Site, std::uint32_t> siteNumbers_;
    std::vector<const Site*> sites_;
    std::vector<std::uint32_t> imageOfSite_;
    std::unordered_map<std::uint64_t, StackId> known_;  // by caller and site
    Stacks stacks_;
};

}  // namespace pca
