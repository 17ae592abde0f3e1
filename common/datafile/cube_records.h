// The records of `cube`, an imported profile. See records.h for the rules that all records follow.
//
// Such a run brings its own metrics, and has sums but no times.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "common/datafile/records.h"

namespace pca {

enum class Combining : std::uint8_t { sum, minimum, maximum };
inline constexpr Combining lastCombining = Combining::maximum;

struct CubeMetric {
    std::uint32_t id = 0;  // within the run
    std::string name;
    std::string title;
    std::string unit;  // "seconds" for a time
    std::string description;
    Combining combining{};
    bool whole = false;      // its amounts are integers
    bool estimated = false;  // its waits are, for want of single calls

    bool operator==(const CubeMetric&) const = default;
};

// The first is the default.
struct CubeMetrics {
    std::vector<CubeMetric> metrics;

    bool operator==(const CubeMetrics&) const = default;
};

// Own amounts of one metric, in its unit. They are finite and not 0, and may be negative.
struct CubeValues {
    std::uint32_t metric = 0;
    std::vector<StackId> stack;
    std::vector<std::uint32_t> thread;
    std::vector<double> value;

    bool operator==(const CubeValues&) const = default;
};

}  // namespace pca
