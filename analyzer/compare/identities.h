// Gives the keys of two sides' charts numbers that are equal where the keys mean the same thing,
// and restates a request about NEW for BASE.
#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <string>
#include <unordered_map>

#include "analyzer/compare/line_tracker.h"
#include "analyzer/query/key.h"

namespace pca {

// An index into what a comparison has two of.
enum SideIndex : std::uint8_t { baseSide, newSide };

class Identities {
public:
    // Each has all the runs of its side, and must outlive it.
    Identities(const Plan& base, const Plan& next);
    Identities(const Identities&) = delete;
    Identities& operator=(const Identities&) = delete;

    // The keys that follow are from a chart of this run.
    void startRun(SideIndex side, const Run& run);
    std::uint32_t numberOf(const Key& key);

    // A line of BASE's under the number that it has in NEW, or else marked as BASE's.
    Key restated(const Key& key);
    static bool isGone(const Key& restated);

    // Where the key of a line is, in its side's Places.
    std::optional<LinePlace> placeOf(SideIndex side, const Key& key) const;
    LineTracker& lines() { return forward_; }  // from BASE to NEW

    // With the paths and lines that its filters and element have in BASE.
    Request forBase(Request request);

private:
    using Indexes = std::unordered_map<std::string, std::uint32_t>;
    struct Names {
        Indexes images;
        Indexes modules;
        Indexes routines;
    };
    static Names namesIn(const Places& places);

    std::string traitOf(const Key& key);
    std::string traitOfPlace(const Key& key, const std::string& name, Indexes Names::*names,
                             const std::vector<std::uint32_t>& counterparts) const;
    std::string traitOfLine(const Key& key);
    std::string forBase(const std::string& pattern);

    std::array<const Plan*, 2> plans_;
    std::array<Names, 2> names_;
    Counterparts counterparts_;
    LineTracker forward_;
    SideIndex side_{};
    std::string program_;  // the name of the run's first process
    std::map<std::pair<Viewpoint, std::int64_t>, std::string> members_;  // threads and processes
    Indexes numbers_;
};

}  // namespace pca
