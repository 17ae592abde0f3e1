// The agent's start, before the first instruction of a new program.

#include "collector/agent/call_hooks.h"
#include "collector/agent/calls.h"
#include "collector/agent/channel.h"
#include "collector/agent/entry.h"
#include "collector/agent/faults.h"
#include "collector/agent/mapping.h"
#include "collector/agent/mpi.h"
#include "collector/agent/namespaces.h"
#include "collector/agent/retreat.h"
#include "collector/agent/sampling.h"
#include "collector/agent/signal_state.h"
#include "collector/agent/tally.h"

namespace pca::agent {

void bootAgent(std::uint64_t area, std::uint64_t programEntry, std::uint64_t programStack) {
    openChannel(area);
    Thread* thread = allocateThread();
    if (thread == nullptr || !takeSlot(*thread, 0)) return;
    prepareSignals(areaHeader().counterBytes != 0, areaHeader().tracing.faultSignals);
    thread->heldMask = blockSignals(~SignalMask{0});
    thread->process = &thread->ownProcess;

    thread->knownStack = {programStack, programStack};
    startTracingCalls(*thread, nullptr);
    adoptThread(*thread);
    adoptActions(*thread->process);
    processEntry = addressOf(enterByThread);

    // The supervisor has left plans for the images that the kernel mapped.
    thread->tid = areaHeader().tid;
    const bool canStay = receivePlans(*thread);
    thread->foreign = areaHeader().foreign != 0;
    if (thread->foreign) locate(*thread);
    if (canStay) showPreload(programStack);
    prefaultAgent(*thread);
    watchFaults(*thread);
    startSampling(*thread);
    rewindTally(*thread, {});

    // To the program, this is the return from its exec.
    constexpr std::uint64_t flagsAfterExec = 0x202;
    thread->service = SYS_execve;
    thread->saved.flags = flagsAfterExec;
    thread->saved.rsp = programStack;
    thread->saved.rip = thread->saved.rcx = thread->resume = programEntry;
    thread->callDone = true;
    canStay ? completeCall(*thread, 0) : retreatAfterCall(*thread, 0);
}

}  // namespace pca::agent
