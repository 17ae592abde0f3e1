// How many points of coverage are in each state.
#pragma once

#include <cstdint>
#include <optional>

namespace pca {

// An accepted point is one that did not run and is excused.
enum class PointState : std::uint8_t { covered, uncovered, accepted };

struct PointCounts {
    std::uint64_t covered = 0;
    std::uint64_t uncovered = 0;
    std::uint64_t accepted = 0;

    std::uint64_t points() const { return covered + uncovered + accepted; }
    std::uint64_t due() const { return covered + uncovered; }  // what coverage is a share of

    std::optional<double> share() const {
        if (due() == 0) return std::nullopt;
        return static_cast<double>(covered) / static_cast<double>(due());
    }

    std::uint64_t& of(PointState state) {
        return state == PointState::covered     ? covered
               : state == PointState::uncovered ? uncovered
                                                : accepted;
    }
    void add(PointState state) { ++of(state); }
    PointCounts& operator+=(const PointCounts& other) {
        covered += other.covered;
        uncovered += other.uncovered;
        accepted += other.accepted;
        return *this;
    }
    bool operator==(const PointCounts&) const = default;
};

}  // namespace pca
