// A thread's page faults and context switches by the kernel's count, less those of PCA's making.
#pragma once

#include <sys/resource.h>

#include "collector/agent/signal_state.h"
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

// For a wait of the agent's own in the midst of an ordinary call: no signal breaks into it, and the
// program is not charged for it.
void withoutTrace(Thread& thread, auto wait) {
    const SignalMask mask = blockSignals(signalsToHold(*thread.process));
    const Tally tally = readTally(thread);
    wait();
    rewindTally(thread, tally);
    setRealMask(mask);
}

}  // namespace pca::agent
