// A thread's page faults and context switches by the kernel's count, less those of PCA's making.
#pragma once

#include <sys/resource.h>

#include "collector/agent/thread.h"

namespace pca::agent {

inline rusage readRusage() {
    rusage usage;
    systemCall(SYS_getrusage, RUSAGE_THREAD, &usage);
    return usage;
}

inline Tally tallyIn(const Thread& thread, const rusage& usage) {
    const Tally all{
        static_cast<std::uint32_t>(usage.ru_minflt), static_cast<std::uint32_t>(usage.ru_majflt),
        static_cast<std::uint32_t>(usage.ru_nvcsw), static_cast<std::uint32_t>(usage.ru_nivcsw)};
    return all - thread.agentsTally;
}

// Zero, and free, unless the run asks for faults or tasks.
Tally readTally(const Thread& thread);

// Takes all since an earlier reading for the agent's own. Signals must be held.
void rewindTally(Thread& thread, Tally earlier);

}  // namespace pca::agent
