// Keeps the room for counters out of the program's own limits on memory.
//
// Each thread reserves many megabytes for counters and touches few. That would use up a limit that
// the program sets on its address space, and mlockall would fill them all or refuse.
#pragma once

#include "collector/agent/thread.h"

namespace pca::agent {

// Each returns at once if nothing is counted.
void interceptLimit(Thread& thread);
void interceptMlockall(Thread& thread);

// What the kernel is to hold the process to, once the program has set a limit.
enum class AddressLimit : std::uint8_t {
    lifted,      // while the agent makes room for a thread
    withAgents,  // the program's, and the threads' blocks on top
    programs,    // for good, before an exec
};
// Signals must be held.
void setAddressLimit(Process& process, AddressLimit which);

}  // namespace pca::agent
