// What a chart needs decoded. Counts can be read in many ways, and a large program has hundreds of
// thousands of places in each, so a profile has only the readings that were asked for.
#pragma once

#include <cstdint>
#include <set>

namespace pca {

enum class Reading : std::uint8_t {
    time,
    calls,
    // Of counts
    entries,
    entriesByCaller,
    lineCounts,
    codepathCounts,
    instructions,
    callsMade,
    // Of the same, as points of coverage
    routinePoints,
    linePoints,
    codepathPoints,
    branchPoints,
};

constexpr bool isOfPoints(Reading reading) {
    return reading >= Reading::routinePoints;
}

// Whether it takes more probes than those at the entries of routines.
constexpr bool needsLineProbes(Reading reading) {
    return reading > Reading::entries && reading != Reading::routinePoints;
}

struct Needs {
    std::set<Reading> readings;
    bool codepaths = false;  // instructions and calls made are told apart by codepath
    bool snapshots = false;  // counts keep their threads and times, and are not added up by run
    bool events = false;

    bool operator==(const Needs&) const = default;
};

}  // namespace pca
