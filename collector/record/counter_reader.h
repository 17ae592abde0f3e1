// Turns a thread's counters into Counts and Calls. They are in shared memory, so they outlive a
// SIGKILL.
#pragma once

#include <cstdint>

#include "collector/record/batch.h"
#include "collector/record/census.h"
#include "collector/record/run_clock.h"

namespace pca {

class CounterReader {
public:
    CounterReader(const RunClock& clock, Census& census, StackTable& stacks, Batch& batch)
        : clock_(clock), census_(census), stacks_(stacks), batch_(batch) {}

    // What it has counted since its last snapshot.
    void snapshot(Thread& thread);
    // For a thread that is leaving its slot, which is left with zeros for the next.
    void takeLast(Thread& thread);

    // A signal broke a codepath off at `pc` (+1), or the thread went on from there (-1).
    void noteBreak(Thread& thread, TargetAddress pc, std::int64_t change);

private:
    void add(Thread& thread, std::uint64_t counter, std::uint64_t count);
    void addBreaks(Process& process);
    Counts& countsOf(std::uint32_t thread, const RunImage& image);

    const RunClock& clock_;
    Census& census_;
    StackTable& stacks_;
    Batch& batch_;
    Microseconds now_ = 0;
};

}  // namespace pca
