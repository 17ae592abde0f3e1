// Keeps a thread's call tree. Rewritten routines call hooks, on the program's own stack:
// at the entry, before leaving, and after a call if the top frame is then not their own, as after
// an exception, a longjmp or a switch of stacks. A routine that calls nothing needs no frame, and
// has just one hook.
#pragma once

#include <cstdint>

#include "collector/agent/thread.h"

namespace pca::agent {

// For a thread that has yet to run. One that goes on from its parent's stack takes those frames.
void startTracingCalls(Thread& thread, const Thread* parent);
void stopTracingCalls(Thread& thread);

// A hook must run to its end before any handler of the program's does.
bool isInHook(std::uint64_t pc);

// Around a signal handler. What the first returns is for the second.
std::uint32_t shieldFrames(Thread& thread);
void unshieldFrames(Thread& thread, std::uint32_t previous);

}  // namespace pca::agent
