// Samples a thread's own code at random moments, whenever the kernel's tick may come.
//
// A timer on the CPU clock fires only on a tick, so work that keeps step with the tick is misjudged
// and short intervals are not real. One on the monotonic clock is exact, but would break off a call
// that blocks. So it is stopped before each such call. Stopping and starting cost microseconds, so
// between frequent calls it runs only when a sample is nearly due, and in a flood not at all. The
// CPU timer is left with the time in the kernel, and with floods.
//
// Its interrupt doubles the cost of a sample, and a thread can keep step with the tick only if it
// sleeps, is signalled or reads a clock. One that has long shown no sign of those does without.
#pragma once

#include "collector/agent/thread.h"

namespace pca::agent {

// Signals must be held for these.
void createFineTimer(Thread& thread, pid_t tid);
void deleteFineTimer(Thread& thread);
// Each says whether its timer's signal is to be a sample, before the thread is settled.
bool acceptFineSignal(Thread& thread, std::uint64_t pc);
bool acceptTick(Thread& thread, std::uint64_t pc);

// Before a call that may block, and whenever the thread goes back to the program. Both can be
// abandoned and repeated.
void pauseFineTimer(Thread& thread);
void resumeFineTimer(Thread& thread);

// For the calls that never block, which those about clocks and signals are among.
void noteQuickCall(Thread& thread);

// Code that the agent has not patched, such as a JIT's, may block in calls of its own.
void noteUnpatchedCode();

}  // namespace pca::agent
