// The beginnings and ends of threads and processes.
#pragma once

#include "collector/agent/thread.h"

namespace pca::agent {

// Those that return leave the call to the kernel.
void interceptClone(Thread& thread);
void interceptExit(Thread& thread);

// A parent that reaps a child learns what the child could not: the cost of its own end.
void prepareWait(Thread& thread);
void finishWait(Thread& thread);

}  // namespace pca::agent
