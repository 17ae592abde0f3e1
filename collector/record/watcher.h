// Looks at threads from outside: to see where the sleeping ones are, how long each has waited for
// a processor, and which have died without a word.
#pragma once

#include <cstdint>
#include <vector>

#include "collector/record/ring_reader.h"

namespace pca {

class Watcher {
public:
    Watcher(const RunClock& clock, Census& census, StackTable& stacks, TraceReaders& trace)
        : clock_(clock), census_(census), stacks_(stacks), trace_(trace) {}

    // Reading /proc costs microseconds a thread. Those whose state is evident from shared memory,
    // asleep in the same call or computing, take turns at it.
    // Returns the threads that have died, whose rings may still hold records.
    std::vector<Thread*> lookAt(const std::vector<Thread*>& threads);

    // False if the thread has died.
    bool read(Thread& thread);

private:
    bool isWatched(const Thread& thread) const;
    bool isEvident(const Thread& thread, Microseconds now) const;
    const Place* placeOfCall(Thread& thread, std::uint64_t call);

    const RunClock& clock_;
    Census& census_;
    StackTable& stacks_;
    TraceReaders& trace_;
};

}  // namespace pca
