// Time since the start of a run.
#pragma once

#include <algorithm>
#include <chrono>
#include <cstdint>
#include <ctime>

#include "common/datafile/records.h"

namespace pca {

// The time between the kernel's ticks.
inline Microseconds kernelTick() {
    timespec resolution{};
    clock_getres(CLOCK_MONOTONIC_COARSE, &resolution);
    return resolution.tv_nsec / 1000;
}

class RunClock {
public:
    Microseconds now() const { return exactlyNow() / 1000; }

    // In nanoseconds: the start on the monotonic clock, and the time since.
    std::uint64_t origin() const { return origin_; }
    std::uint64_t exactlyNow() const { return monotonicNanoseconds() - origin_; }

    // A time that is later than any before this call, and earlier than any after it.
    Microseconds dividingTime() const {
        const Microseconds between = now() + 1;
        while (now() <= between) continue;
        return between;
    }

    // For a reading of the monotonic clock, as the agent takes them. None can lie outside the run.
    Microseconds at(std::uint64_t nanoseconds) const {
        return (std::clamp(nanoseconds, origin_, monotonicNanoseconds()) - origin_) / 1000;
    }

private:
    static std::uint64_t monotonicNanoseconds() {
        return std::chrono::nanoseconds(std::chrono::steady_clock::now().time_since_epoch())
            .count();
    }

    std::uint64_t origin_ = monotonicNanoseconds();
};

}  // namespace pca
