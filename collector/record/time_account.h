// Divides one thread's lifetime among places and states.
//
// The kernel's clocks say how much: time on a processor, time waiting for one, and the rest, which
// is blocked. Samples and sightings only say where. So totals are exact, nothing is counted twice,
// and what no sample saw is charged to a place of its own.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "common/datafile/records.h"

namespace pca {

struct Place {
    StackId stack = 0;
    std::uint16_t service = noService;

    bool operator==(const Place&) const = default;
};

struct CpuTime {
    Microseconds total = 0;
    Microseconds system = 0;

    CpuTime& operator+=(const CpuTime& more) {
        total += more.total;
        system += more.system;
        return *this;
    }
};

// A thread's own, exact reading of its clocks.
struct ClockReading {
    Microseconds time = 0;
    CpuTime cpu;
    std::uint64_t voluntarySwitches = 0;
};

struct Slice {
    Microseconds end = 0;
    Microseconds duration = 0;
    Place place;
    ThreadState state{};
    std::uint32_t samples = 0;
};

struct Intervals {
    Microseconds cpu = 0;
    Microseconds elapsed = 0;
};

class TimeAccount {
public:
    TimeAccount(Microseconds start, Intervals intervals, Place unsampled);

    // From the thread itself.
    void sample(const ClockReading& reading, Place place, bool inKernel);
    void readAtExit(const ClockReading& reading);

    // From outside, each at one look. `cpu` and `waiting` are the scheduler's totals. An asleep
    // thread's `place` is null if it is not known, and a runnable one's if it is in no call.
    void seenAsleep(Microseconds time, Microseconds cpu, Microseconds waiting, const Place* place);
    void seenRunnable(Microseconds time, Microseconds cpu, Microseconds waiting,
                      const Place* place);
    // For a look that reads no clocks: the thread is as it was.
    void unchanged(Microseconds time);

    // As lately as can be expected of a thread that computes without a break.
    bool sampledLately(Microseconds time) const;

    // The slices that are certain by now.
    std::vector<Slice> settle();
    // All the rest.
    std::vector<Slice> close();

    // After close(): the start and all slices together, and the part of them on a processor.
    Microseconds end() const { return start_ + user_ + system_ + waiting_ + rest_; }
    CpuTime cpu() const { return {user_ + system_, system_}; }

private:
    void chargeCpu(ThreadState state, Microseconds duration, Place place, std::uint32_t samples);
    void chargeWaiting(Microseconds time, Microseconds total);
    void sight(Microseconds time, Place place);
    void knowRestAt(Microseconds time, Microseconds cpu);
    void chargeSightings();
    void chargeUnsightedRest();

    Microseconds start_;
    Intervals intervals_;
    Place unsampled_;

    Microseconds user_ = 0, system_ = 0, waiting_ = 0, rest_ = 0;  // charged so far
    Microseconds cpuSeen_ = 0;
    Microseconds userAtSample_ = 0, systemAtSample_ = 0;  // with what awaits a sample of its kind
    Microseconds restKnown_ = 0;                          // never too high
    ClockReading lastReading_;
    Microseconds lastLook_;
    std::uint64_t switchesSettled_ = 0;

    Place lastSample_;
    std::optional<Place> lastKernelSample_;
    Place waitingPlace_;
    bool asleep_ = false;           // at the last look
    bool sighted_ = false;          // and at the last of these
    std::vector<Slice> sightings_;  // with the time between looks, until they are scaled
    std::vector<Slice> slices_;
};

}  // namespace pca
