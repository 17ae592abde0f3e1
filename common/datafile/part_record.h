// What makes a datafile one rank's part of a run. See parts.h.
#pragma once

#include <cstdint>

#include "common/datafile/system_records.h"

namespace pca {

struct PartStart {
    std::uint32_t rank = 0;
    std::uint32_t size = 0;
    // Parts with the same one read the same monotonic clock: a node's, or a time namespace's.
    std::uint64_t clock = 0;
    // The part's start on that clock, and on the calendar's.
    Nanoseconds monotonicTime = 0;
    Nanoseconds calendarTime = 0;

    bool operator==(const PartStart&) const = default;
};

}  // namespace pca
