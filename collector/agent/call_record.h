// The record of the system call that a thread is making.
//
// It is composed before the call at the ring's head, where the supervisor can look at it while the
// thread is blocked, and finds it if the thread never comes back. It is published after the call if
// a query wants it. Like all that surrounds an ordinary call, opening can be abandoned and closing
// can be repeated.
#pragma once

#include "collector/agent/thread.h"

namespace pca::agent {

// Calls that are frequent and quick, for which a stack or a timer would cost more than the call.
bool neverBlocks(const Thread& thread);

// The last thing before an ordinary call, and the first after it.
void openCall(Thread& thread);
void closeCall(Thread& thread, long result);
// For a call that is not made after all, and before any other record is written.
void dropCall(Thread& thread);

// An intercepted call is recorded at its end, since the agent writes other records on the way. The
// agent's own work is left out of its time and its tallies: only what comes between enterKernel and
// leaveKernel counts. Signals must be held for all of these.
void beginHeldCall(Thread& thread);
void enterKernel(Thread& thread);
void leaveKernel(Thread& thread);
void recordHeldCall(Thread& thread, long result);

// Between enterKernel and leaveKernel, for a call that blocks.
void showHeldCall(Thread& thread);

// Makes the program's call as it was asked for.
inline long makeHeldCall(Thread& thread) {
    enterKernel(thread);
    const long result = systemCallWith(thread.service, thread.arguments);
    leaveKernel(thread);
    return result;
}

inline std::uint16_t serviceOf(const Thread& thread) {
    return thread.service < noService ? thread.service : noService;
}

}  // namespace pca::agent
