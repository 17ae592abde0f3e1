// A system call's way through the agent.
//
// An ordinary call runs with signals unblocked. What the agent does before it can be abandoned and
// begun again, and what it does after it can be repeated, so a signal is never put off: it rolls
// the thread back or forward (interruption.h). A call that changes the agent's own state is
// intercepted: it runs between holdSignals and completeCall.
#pragma once

#include "collector/agent/thread.h"

namespace pca::agent {

// Blocks every signal that has any effect, and leaves the program's mask in Thread::heldMask.
void holdSignals(Thread& thread);
// Records the call unless it is Thread::callDone already. Gives the program Thread::heldMask as its
// mask, and the result.
[[noreturn]] void completeCall(Thread& thread, long result);

// What follows an ordinary call that has returned. It may be repeated.
void finishCall(Thread& thread);

// The address of the `syscall` instruction that a stub stands for.
std::uint64_t siteOf(std::uint64_t stub);

}  // namespace pca::agent
