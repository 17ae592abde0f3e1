// Leaves a process for good, when it is about to do something that the agent cannot live with: a
// filter of its own might kill it for the agent's system calls, and it may want the gs register.
// The stubs stay, and from then on make their calls themselves.
#pragma once

#include "collector/agent/thread.h"

namespace pca::agent {

void retreatIfInTheWay(Thread& thread);

// The thread's call is then made without the agent. Signals must be held.
[[noreturn]] void retreat(Thread& thread, RetreatCause cause);

// The calling thread's part of that.
void leaveThread(Thread& thread);

}  // namespace pca::agent
