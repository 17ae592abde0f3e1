#include "collector/agent/sampling.h"

#include <sys/ptrace.h>
#include <sys/resource.h>

#include "collector/agent/calls.h"
#include "collector/agent/channel.h"
#include "collector/agent/stack_capture.h"

namespace pca::agent {
namespace {

timespec asTimespec(std::uint64_t nanoseconds) {
    return {.tv_sec = static_cast<time_t>(nanoseconds / 1'000'000'000),
            .tv_nsec = static_cast<long>(nanoseconds % 1'000'000'000)};
}

Usage readUsage(rusage& details) {
    Usage usage{};
    usage.cpu = readClock(CLOCK_THREAD_CPUTIME_ID);  // first: it brings getrusage up to date
    usage.time = readClock(CLOCK_MONOTONIC);
    systemCall(SYS_getrusage, RUSAGE_THREAD, &details);
    usage.system = nanoseconds(details.ru_stime);
    usage.voluntarySwitches = details.ru_nvcsw;
    return usage;
}

// Calls that are frequent and quick, for which a stack would cost more than the call.
bool neverBlocks(const Thread& thread) {
    switch (thread.service) {
        case SYS_futex: return (thread.arguments[1] & FUTEX_CMD_MASK) == FUTEX_WAKE;
        case SYS_clock_gettime:
        case SYS_gettimeofday:
        case SYS_getrusage:
        case SYS_times:
        case SYS_getpid:
        case SYS_getppid:
        case SYS_gettid:
        case SYS_getuid:
        case SYS_geteuid:
        case SYS_getgid:
        case SYS_getegid:
        case SYS_rt_sigprocmask:
        case SYS_sched_yield: return true;
        default: return false;
    }
}

std::uint16_t serviceOf(const Thread& thread) {
    return thread.service < noService ? thread.service : noService;
}

}  // namespace

Usage readUsage() {
    rusage details{};
    return readUsage(details);
}

void startSampling(Thread& thread) {
    Slot* slot = slotOf(thread);
    if (slot == nullptr) return;
    const auto tid = static_cast<pid_t>(systemCall(SYS_gettid));
    slot->tid = tid;
    const std::uint64_t interval = areaHeader().cpuInterval;
    if (interval == 0) return;

    sigevent event{};
    event.sigev_notify = SIGEV_THREAD_ID;
    event.sigev_signo = agentSignal;
    event.sigev_value.sival_int = static_cast<int>(SignalPurpose::sample);
    event._sigev_un._tid = tid;
    if (systemCall(SYS_timer_create, CLOCK_THREAD_CPUTIME_ID, &event, &thread.timer) != 0) {
        return writeRecord(thread, RecordKind::noTimer, BareRecord{});
    }

    // A random start gives a thread that is shorter than the interval its fair chance.
    const std::uint64_t random = readClock(CLOCK_MONOTONIC) * 0x9e3779b97f4a7c15 >> 16;
    const itimerspec schedule{.it_interval = asTimespec(interval),
                              .it_value = asTimespec(1 + random % interval)};
    systemCall(SYS_timer_settime, thread.timer, 0, &schedule, 0);
}

void stopSampling(Thread& thread) {
    if (thread.timer != noTimer) systemCall(SYS_timer_delete, thread.timer);
    thread.timer = noTimer;
}

void takeSample(Thread& thread, const Registers& registers, const Interruption& interruption) {
    auto* record = reinterpret_cast<StackRecord*>(reserveRecord(thread));
    if (record == nullptr) return stopSampling(thread);

    rusage details{};
    record->header.kind = RecordKind::sample;
    record->usage = readUsage(details);
    record->service = interruption.inCall ? serviceOf(thread) : noService;

    // The processor sets the resume flag in the context of a fault, and the kernel keeps it.
    constexpr std::uint64_t resumeFlag = 0x10000;
    const std::uint64_t faults = details.ru_minflt + details.ru_majflt;
    const bool inFault = (registers.flags & resumeFlag) != 0 && faults != thread.faultsAtSample;
    thread.faultsAtSample = faults;
    // An intercepted call's sample waits for the signals to be unblocked, by another call.
    record->inKernel = interruption.leavingKernel || inFault;

    // The instruction after a call may be another line's, or lie past the routine's unwind rules.
    Registers place = registers;
    if (interruption.inCall && thread.callDone) place.rip = thread.saved.rip;
    captureStack(thread, place, *record);
    publishRecord(*thread.slot, record->header.words);
}

void watchCall(Thread& thread) {
    if (!areaHeader().watchCalls || neverBlocks(thread)) return;
    auto* record = reinterpret_cast<StackRecord*>(reserveRecord(thread));
    if (record == nullptr) return;
    record->header.kind = RecordKind::call;
    record->service = serviceOf(thread);
    captureStack(thread, thread.saved, *record);
    thread.slot->call.store(++thread.callCount, std::memory_order_release);
}

void unwatchCall(Thread& thread) {
    if (Slot* slot = slotOf(thread)) slot->call.store(0, std::memory_order_release);
}

void prepareToBeTraced(Thread& thread) {
    if (thread.arguments[0] != PTRACE_TRACEME) return;
    holdSignals(thread);
    const long result = systemCallWith(SYS_ptrace, thread.arguments);
    if (result == 0) stopSampling(thread);
    completeCall(thread, result);
}

}  // namespace pca::agent
