// In a pid or time namespace of its own, a thread's id and clock are not the supervisor's.
#pragma once

#include <linux/sched.h>

#include "collector/agent/thread.h"

namespace pca::agent {

inline constexpr std::uint64_t foreignNamespaces = CLONE_NEWPID | CLONE_NEWTIME;

// Finds out Thread::tid and Thread::clockOffset, before the thread records anything. If the
// supervisor cannot find the thread, it goes unrecorded.
void locate(Thread& thread);

void interceptNamespaceChange(Thread& thread);

// By the supervisor's monotonic clock.
inline std::uint64_t timeNow(const Thread& thread) {
    return readClock(CLOCK_MONOTONIC) - thread.clockOffset;
}

}  // namespace pca::agent
