// Leaves a process for good, when it is about to do something that the agent cannot live with: a
// filter of its own might kill it for the agent's system calls, and it may want the gs register.
// The stubs stay, and from then on make their calls themselves.
#pragma once

#include "collector/agent/thread.h"

namespace pca::agent {

void retreatIfInTheWay(Thread& thread);

// The thread's call is then made without the agent. Signals must be held.
[[noreturn]] void retreat(Thread& thread, RetreatCause cause);

// The same for an intercepted call that has been made, after which the program may take gs with an
// instruction that the agent would not see.
[[noreturn]] void retreatAfterCall(Thread& thread, long result);

// The calling thread's part of those.
void leaveThread(Thread& thread);

}  // namespace pca::agent
