// Writes the running thread's stack into a record, without ever faulting.
#pragma once

#include "collector/agent/thread.h"

namespace pca::agent {

// Adds the frames to the record's words. True if they reach the start of the stack.
bool captureStack(Thread& thread, const Registers& registers, RecordHeader& record);

// For the record that last captured a stack. It leaves the frames out if the supervisor has seen
// them lately, and may be repeated as long as the ring's head has not moved.
void publishWithStack(Thread& thread, RecordHeader& record, std::uint32_t wordsBeforeFrames,
                      StackTag& tag);

}  // namespace pca::agent
