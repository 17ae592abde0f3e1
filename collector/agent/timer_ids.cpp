#include "collector/agent/timer_ids.h"

#include <linux/prctl.h>

#include "collector/agent/call_record.h"
#include "collector/agent/calls.h"
#include "collector/agent/channel.h"

namespace pca::agent {
namespace {

constexpr std::uint32_t idsEach = 1 << 30;  // the program's, and after them the agent's

// While it is on, timer_create takes the id from where it would store it.
bool chooseIds(bool on) {
    constexpr int restoreIds = 77;  // PR_TIMER_CREATE_RESTORE_IDS
    return systemCall(SYS_prctl, restoreIds, on, 0, 0, 0) == 0;
}

// Overwrites it.
bool isWritableInt(std::uint64_t address) {
    return systemCall(SYS_prctl, PR_GET_PDEATHSIG, address) == 0;
}

}  // namespace

int createTimer(Process& process, clockid_t clock, pid_t tid, SignalPurpose purpose) {
    sigevent event{};
    event.sigev_notify = SIGEV_THREAD_ID;
    event.sigev_signo = agentSignal;
    event.sigev_value.sival_int = static_cast<int>(purpose);
    event._sigev_un._tid = tid;
    auto timer = static_cast<int>(idsEach + process.agentsTimers++ % idsEach);
    const bool chosen = chooseIds(true);
    const long result = systemCall(SYS_timer_create, clock, &event, &timer);
    if (chosen) chooseIds(false);
    return result == 0 ? timer : noTimer;
}

void interceptTimerCreate(Thread& thread) {
    const std::uint64_t id = thread.arguments[2];
    if (areaHeader().cpuInterval == 0 || !isWritableInt(id)) return;
    holdSignals(thread);
    Process& process = *thread.process;
    long result = 0;
    {
        const Locked locked(process.mutex);
        const bool chosen = chooseIds(true);
        do {
            store<std::uint32_t>(id, process.programsTimers++ % idsEach);
            result = makeHeldCall(thread);
        } while (chosen && result == -EBUSY);
        if (chosen) chooseIds(false);
    }
    completeCall(thread, result);
}

}  // namespace pca::agent
