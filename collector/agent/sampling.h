// Where a thread is: by a timer on its CPU clock while it runs, and by leaving the stack of each
// system call where the supervisor can see it while the thread is blocked.
#pragma once

#include "collector/agent/interruption.h"
#include "collector/agent/thread.h"

namespace pca::agent {

// Signals must be held for these.
void startSampling(Thread& thread);
void stopSampling(Thread& thread);
void takeSample(Thread& thread, const Registers& registers, const Interruption& interruption);

Usage readUsage();

void watchCall(Thread& thread);
void unwatchCall(Thread& thread);

// A debugger would stop at every sample of its child.
void prepareToBeTraced(Thread& thread);

}  // namespace pca::agent
