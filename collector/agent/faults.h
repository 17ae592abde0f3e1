// Page faults, each with its address and its stack.
//
// The supervisor holds perf events that send the thread a SIGTRAP after each one. Unlike a buffer
// of samples, that loses none and needs no copy of the stack. The agent also tells of what is
// mapped where, so that addresses get names.
#pragma once

#include "collector/agent/thread.h"

namespace pca::agent {

bool isFaultSignal(int signal, const siginfo_t& info);
void takeFault(Thread& thread, const siginfo_t& info, const Context& context);

// Signals must be held for the rest.

// Touches the agent's own pages, so that their faults can be told from the program's.
void prefaultAgent(Thread& thread);
// For the whole process.
void watchFaults(Thread& thread);
void unwatchFaults(Thread& thread);

// Whether a query needs to know what the thread's mmap, mremap or shmat maps.
bool isMappingWanted(const Thread& thread);
void tellOfMapping(Thread& thread, long result);

}  // namespace pca::agent
