// The points of coverage that a selection has, and the state of each. Every figure of coverage,
// in a chart or in an export, comes from here.
//
// Filters on places choose the points. The others, such as those on threads and events, choose
// whose runs of them count.
#pragma once

#include <optional>
#include <vector>

#include "analyzer/query/point_counts.h"
#include "analyzer/query/selection.h"

namespace pca {

class PointLedger {
public:
    // Both must outlive it.
    PointLedger(Selection& selection, const Series& series);

    const std::vector<PointUse>& uses() const { return uses_; }
    std::uint32_t useAt(Node node) const { return useAt_[node]; }  // noIndex if it is none of them
    const Site& siteOf(const PointUse& use) const;

    // Calls visit(point, site) once for each that is more than the compiler's noise.
    void forEachPoint(const auto& visit) const {
        for (std::uint32_t point = 0; point < firstUse_.size(); ++point) {
            if (firstUse_[point] != noIndex) visit(point, siteOf(uses_[firstUse_[point]]));
        }
    }

    // Empty if it is no point, or did not run and has code without probes, which may have.
    std::optional<PointState> stateOf(std::uint32_t point, bool ran) const {
        if (firstUse_[point] == noIndex) return std::nullopt;
        return ran ? PointState::covered : ifNotRun_[point];
    }
    std::optional<PointState> stateOf(std::uint32_t point) const {
        return stateOf(point, ran_[point]);
    }
    const PointCounts& total() const { return total_; }

    // By point.
    std::vector<std::uint64_t> counts() const;

private:
    void chooseUses();
    void findCoveredEntries();

    Selection& selection_;
    const Series& series_;
    std::vector<PointUse> uses_;
    std::vector<std::uint32_t> useAt_;
    std::vector<std::uint32_t> firstUse_;  // this and the next two are by point
    std::vector<std::optional<PointState>> ifNotRun_;
    std::vector<bool> ran_;
    PointCounts total_;
};

}  // namespace pca
