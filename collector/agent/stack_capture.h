// Writes the running thread's stack into a record, without ever faulting.
#pragma once

#include "collector/agent/thread.h"

namespace pca::agent {

// Puts the frames after the record, and sets its length and `whole`.
void captureStack(Thread& thread, const Registers& registers, StackRecord& record);

}  // namespace pca::agent
