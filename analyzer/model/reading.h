// What a chart needs decoded. Counts can be read in many ways, and a large program has hundreds of
// thousands of places in each, so a profile has only the readings that were asked for.
#pragma once

#include <cstdint>
#include <map>
#include <set>
#include <string_view>

#include "common/catalog/viewpoints.h"

namespace pca {

enum class Reading : std::uint8_t {
    time,
    // Of the recorded queries
    services,
    io,
    faults,
    switches,
    mpi,  // calls and messages
    cube,
    // Of probes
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

constexpr bool isOfProbes(Reading reading) {
    return reading >= Reading::calls;
}

constexpr bool isOfPoints(Reading reading) {
    return reading >= Reading::routinePoints;
}

// Whether it takes more probes than those at the entries of routines.
constexpr bool needsLineProbes(Reading reading) {
    return reading > Reading::entries && reading != Reading::routinePoints;
}

// What filters ask of a viewpoint whose rows are ranges of numbers.
struct Cuts {
    std::set<std::uint64_t> at;  // a range must begin at each
    std::uint64_t lowest = 0;    // nothing passes outside these two
    std::uint64_t highest = ~std::uint64_t{0};

    bool operator==(const Cuts&) const = default;
};

// What the facts of the recorded queries are to be told apart by, besides stacks and threads.
struct Detail {
    bool times = false;
    std::map<Viewpoint, Cuts> attributes;
    std::set<std::string_view> metrics;  // empty for all

    // Null if the viewpoint is not wanted.
    const Cuts* cutsOf(Viewpoint viewpoint) const {
        const auto found = attributes.find(viewpoint);
        return found == attributes.end() ? nullptr : &found->second;
    }

    bool operator==(const Detail&) const = default;
};

struct Needs {
    std::set<Reading> readings;
    bool codepaths = false;  // instructions and calls made are told apart by codepath
    bool snapshots = false;  // counts keep their threads and times, and are not added up by run
    bool events = false;
    Detail detail{};

    bool operator==(const Needs&) const = default;
};

}  // namespace pca
