// An exec ends this agent, so the supervisor holds the thread with ptrace to start the next one.
#pragma once

#include "collector/agent/thread.h"

namespace pca::agent {

// Gives the thread the signal state that the new program is to inherit. The call itself is an
// ordinary one, since a supervisor that died meanwhile could not unblock signals again.
void prepareExec(Thread& thread);

// After the call failed or a signal came first. Signals must be held.
void abandonExec(Thread& thread);

}  // namespace pca::agent
