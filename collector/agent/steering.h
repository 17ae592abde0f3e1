// The agent's side of pca.h and of --event.
#pragma once

#include "collector/agent/thread.h"

namespace pca::agent {

// Returns at once if the call is a plain getpid.
void interceptSteering(Thread& thread);

// One that --event named. Signals must be held.
void tellOfEvent(Thread& thread, std::uint32_t number);

// Puts a string of the program's in the parcel, cut to `most` bytes or where it becomes unreadable.
// Returns where the next text may go.
std::size_t putInParcel(Slot& slot, std::uint64_t text, std::size_t most, std::size_t start = 0);

}  // namespace pca::agent
