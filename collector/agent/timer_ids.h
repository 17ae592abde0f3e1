// Makes the agent's timers, and leaves the program's the ids that they would have had without them.
//
// The kernel counts ids up from 0 in each process. From Linux 6.15 a caller may choose one, by a
// switch for the whole process, so every timer is made under the process's lock.
#pragma once

#include "collector/agent/thread.h"

namespace pca::agent {

// Process::mutex must be held. Returns noTimer on failure.
int createTimer(Process& process, clockid_t clock, pid_t tid, SignalPurpose purpose);

void interceptTimerCreate(Thread& thread);

}  // namespace pca::agent
