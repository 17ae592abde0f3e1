// Divides the kernel's counts of a thread's context switches and page faults among places.
//
// The counts are read around each system call, so those inside one have their exact place. Those
// in between wait for the next sample. Faults in between are left to FaultReader where it gets them
// one by one.
#pragma once

#include "collector/record/fault_reader.h"

namespace pca {

class TallyKeeper {
public:
    TallyKeeper(const Census& census, StackTable& stacks, FaultReader& faults, Batch& batch)
        : census_(census), stacks_(stacks), faults_(faults), batch_(batch) {}

    void takeCall(Thread& thread, const agent::Tallies& tallies, Place place, Microseconds time);
    void takeSample(Thread& thread, const agent::SampleRecord& sample, Place place,
                    Microseconds time);
    // A reading from between calls.
    static void takeReading(Thread& thread, agent::Tally tally);

    // Gives what no sample has seen a row of its own.
    void settle(Thread& thread, Microseconds time);

private:
    void chargeSwitches(const Thread& thread, agent::Tally& amount, Place place, Microseconds time,
                        std::uint32_t samples);
    void chargeSampledFaults(Thread& thread, StackId stack, Microseconds time,
                             std::uint32_t samples);

    const Census& census_;
    StackTable& stacks_;
    FaultReader& faults_;
    Batch& batch_;
};

}  // namespace pca
