// Where a thread is while it runs, by a timer on its CPU clock and a finer one (fine_timer.h).
#pragma once

#include "collector/agent/interruption.h"
#include "collector/agent/thread.h"

namespace pca::agent {

// Signals must be held for these.
void startSampling(Thread& thread);
void stopSampling(Thread& thread);
void takeSample(Thread& thread, const Registers& registers, const Interruption& interruption);

Usage readUsage(const Thread& thread);

// A debugger would stop at every sample of its child.
void prepareToBeTraced(Thread& thread);

}  // namespace pca::agent
