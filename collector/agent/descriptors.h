// Tells the supervisor what descriptors stand for.
//
// The kernel is asked at a descriptor's first use in a thread, so it does not matter how the thread
// came by it: by open, dup, fork, exec or a message. The answer holds until a call closes it.
#pragma once

#include "collector/agent/thread.h"

namespace pca::agent {

// Puts it at `place` in the thread's table, unless it is there. True if its file has offsets.
bool describeDescriptor(Thread& thread, std::uint32_t descriptor, std::uint16_t place);

// Both before and after each call, since another thread may ask in between.
void forgetChangedDescriptors(const Thread& thread);

// So that a file's transfers are all shown under its last name.
void interceptRename(Thread& thread);

}  // namespace pca::agent
