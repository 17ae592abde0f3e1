// The agent's part in measuring MPI: it has the wrapper loaded, and passes its records on.
#pragma once

#include "collector/agent/thread.h"

namespace pca::agent {

// The loader is shown an LD_PRELOAD in place of one of the program's variables. That is back before
// any code of the program's runs, since the loader opens a library only after it has read them all.
void showPreload(std::uint64_t programStack);
void hidePreload();

// Like the opening of a call and its closing, the first can be abandoned and the second repeated.
// The first makes the call Thread::callDone.
void composeMpiRecord(Thread& thread);
void publishMpiRecord(Thread& thread);

}  // namespace pca::agent
