#include "collector/record/tally_keeper.h"

#include <algorithm>
#include <utility>

namespace pca {
namespace {

using agent::Tally;

// A call that a sample broke off tells of an earlier reading after the sample's later one.
Tally advance(Tally& last, Tally now) {
    const auto forward = [](std::uint32_t change) -> std::uint32_t {
        return std::max(static_cast<std::int32_t>(change), 0);
    };
    const Tally change = now - last;
    const Tally added{forward(change.minorFaults), forward(change.majorFaults),
                      forward(change.voluntarySwitches), forward(change.preemptions)};
    last += added;
    return added;
}

}  // namespace

void TallyKeeper::takeReading(Thread& thread, Tally tally) {
    thread.unplacedTally += advance(thread.lastTally, tally);
}

void TallyKeeper::takeCall(Thread& thread, const agent::Tallies& tallies, Place place,
                           Microseconds time) {
    takeReading(thread, tallies.before);
    Tally inside = advance(thread.lastTally, tallies.after);
    chargeSwitches(thread, inside, place, time, 0);
    faults_.addInsideCall(
        {thread.info.id, time, place.stack, inside.minorFaults, inside.majorFaults});
}

void TallyKeeper::takeSample(Thread& thread, const agent::SampleRecord& sample, Place place,
                             Microseconds time) {
    takeReading(thread, sample.usage.tally);
    chargeSwitches(thread, thread.unplacedTally, place, time, 1);
    // Any other sample would blame code that takes no faults.
    if (sample.inFault != 0) chargeSampledFaults(thread, place.stack, time, 1);
}

void TallyKeeper::settle(Thread& thread, Microseconds time) {
    if (thread.unplacedTally == Tally{}) return;
    const StackId unsampled = stacks_.intern(Marker::unsampled);
    chargeSwitches(thread, thread.unplacedTally, {unsampled}, time, 0);
    chargeSampledFaults(thread, unsampled, time, 0);
}

void TallyKeeper::chargeSwitches(const Thread& thread, Tally& amount, Place place,
                                 Microseconds time, std::uint32_t samples) {
    const std::uint32_t voluntary = std::exchange(amount.voluntarySwitches, 0);
    const std::uint32_t preempted = std::exchange(amount.preemptions, 0);
    if (!census_.options().tracing.tasks || census_.paused() || voluntary + preempted == 0) return;
    Switches& switches = batch_.switches;
    switches.thread.push_back(thread.info.id);
    switches.time.push_back(time);
    switches.stack.push_back(place.stack);
    switches.service.push_back(place.service);
    switches.voluntary.push_back(voluntary);
    switches.preempted.push_back(preempted);
    switches.samples.push_back(samples);
}

void TallyKeeper::chargeSampledFaults(Thread& thread, StackId stack, Microseconds time,
                                      std::uint32_t samples) {
    Tally& unplaced = thread.unplacedTally;
    faults_.addSampled(*thread.process,
                       {thread.info.id, time, stack, std::exchange(unplaced.minorFaults, 0),
                        std::exchange(unplaced.majorFaults, 0), samples});
}

}  // namespace pca
