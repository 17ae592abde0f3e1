#include "collector/agent/spawning.h"

#include <linux/prctl.h>
#include <linux/sched.h>
#include <sys/resource.h>

#include <new>
#include <optional>

#include "collector/agent/allowance.h"
#include "collector/agent/call_hooks.h"
#include "collector/agent/call_record.h"
#include "collector/agent/calls.h"
#include "collector/agent/channel.h"
#include "collector/agent/entry.h"
#include "collector/agent/faults.h"
#include "collector/agent/images.h"
#include "collector/agent/namespaces.h"
#include "collector/agent/retreat.h"
#include "collector/agent/sampling.h"
#include "collector/agent/signal_state.h"
#include "collector/agent/tally.h"

namespace pca::agent {
namespace {

struct CloneRequest {
    std::uint64_t flags;
    std::uint64_t stackPointer;  // 0 to keep the parent's
    std::uint64_t threadPointer = 0;

    bool has(std::uint64_t flag) const { return (flags & flag) != 0; }
};

// Empty if the kernel will refuse it.
std::optional<CloneRequest> readCloneRequest(const Thread& thread) {
    const Arguments& arguments = thread.arguments;
    switch (thread.service) {
        case SYS_fork: return CloneRequest{0, 0};
        case SYS_vfork: return CloneRequest{CLONE_VM | CLONE_VFORK, 0};
        case SYS_clone:
            return CloneRequest{static_cast<std::uint32_t>(arguments[0]) & ~CSIGNAL, arguments[1],
                                arguments[4]};
        default: break;
    }
    struct {
        std::uint64_t flags, pidfd, childTid, parentTid, exitSignal, stack, stackSize, tls;
    } first{};
    static_assert(sizeof first == CLONE_ARGS_SIZE_VER0);
    if (arguments[1] < sizeof first || !copyFromProgram(arguments[0], first)) return std::nullopt;
    return CloneRequest{first.flags, first.stack + first.stackSize, first.tls};
}

void inherit(const Thread& parent, const CloneRequest& request, Thread& child) {
    child.saved = parent.saved;
    child.stub = parent.stub;
    child.resume = parent.resume;
    child.service = parent.service;
    child.callDone = true;  // the call is the parent's
    child.heldMask = parent.heldMask;
    child.cloneFlags = request.flags;
    child.foreign = parent.foreign || request.has(foreignNamespaces);
    child.clockOffset = parent.clockOffset;
    child.knownStack = parent.knownStack;
    if (request.stackPointer != 0) {
        child.saved.rsp = request.stackPointer;
        child.knownStack = {request.stackPointer, request.stackPointer};
    }
    const bool runsAlongside = request.has(CLONE_VM) && !request.has(CLONE_VFORK);
    if (!runsAlongside) child.altStack = parent.altStack;

    if (request.has(CLONE_SIGHAND)) {
        child.process = parent.process;
        child.freesItself = runsAlongside;
        return;
    }
    child.process = new (&child.ownProcess) Process;
    const Locked locked(parent.process->mutex);
    child.process->wrapped = parent.process->wrapped;
    child.process->ignored = parent.process->ignored;
    child.process->actions = parent.process->actions;
    child.process->retreated = parent.process->retreated;
    child.process->addressLimit = parent.process->addressLimit;
}

// Asked for only by a program that starts threads, and again when it has other images.
ThreadLayout threadLayout(Thread& thread) {
    static std::atomic<std::uint64_t> reply;
    static std::atomic<std::uint64_t> askedInGeneration;
    const std::uint64_t generation = imageGeneration();
    if (askedInGeneration != generation && ask(thread, Request::threadLayout)) {
        reply = thread.slot->mail.reply;
        askedInGeneration = generation;
    }
    return __builtin_bit_cast(ThreadLayout, reply.load());
}

void announce(Thread& parent, const CloneRequest& request, Thread& child) {
    if (slotOf(parent) != nullptr) claimSlot(child);
    if (child.slot == nullptr) {
        if (parent.slot != nullptr) countUnrecordedThread();
        return goWithoutSlot(child);
    }
    const bool isPthread = request.has(CLONE_THREAD) && request.has(CLONE_SETTLS);
    const ThreadLayout layout = isPthread ? threadLayout(parent) : ThreadLayout{};
    std::array<std::uint64_t, 2> start{};
    if (layout.startAt != 0) copyFromProgram(request.threadPointer + layout.startAt, start);
    writeRecord(parent, RecordKind::spawning,
                SpawningRecord{.header = {},
                               .time = timeNow(parent),
                               .threadPointer = request.threadPointer,
                               .routine = start[0],
                               .argument = start[1],
                               .slot = child.slotIndex,
                               .newProcess = !request.has(CLONE_THREAD),
                               .sharesMemory = request.has(CLONE_VM)});
    // A task's name is in the program's memory, and may be gone as soon as the task is.
    if (layout.hasAdaTasks != 0) ask(parent, Request::catchUp);
}

// As the kernel has just done with the real actions.
void clearHandlers(Process& process) {
    exposeIgnored(process);
    adoptActions(process);
}

std::uint64_t& usageArgument(Thread& thread) {
    return thread.arguments[thread.service == SYS_wait4 ? 3 : 4];
}

}  // namespace

void interceptClone(Thread& thread) {
    const auto request = readCloneRequest(thread);
    if (!request) return;
    holdSignals(thread);
    setAddressLimit(*thread.process, AddressLimit::lifted);
    Thread* child = allocateThread();
    if (child == nullptr) retreat(thread, RetreatCause::noMemory);
    inherit(thread, *request, *child);
    announce(thread, *request, *child);
    setAddressLimit(*thread.process, AddressLimit::withAgents);
    startTracingCalls(*child, request->stackPointer == 0 ? &thread : nullptr);
    const bool announced = child->slot != nullptr;
    const bool foreign = child->foreign;

    if (request->has(CLONE_VFORK)) showHeldCall(thread);
    enterKernel(thread);
    const long tid = cloneWith(thread.service, &thread.arguments, child);
    leaveKernel(thread);
    // After a fork each page faults anew, and so far only the agent has touched any.
    Tallies& tallies = thread.trace.tallies;
    if (!request->has(CLONE_VM)) tallies.after.minorFaults = tallies.before.minorFaults;
    dropCall(thread);
    if (announced && (tid < 0 || !foreign))
        writeRecord(thread, RecordKind::spawned, SpawnedRecord{{}, tid});
    if (tid < 0 || !request->has(CLONE_VM) || request->has(CLONE_VFORK)) freeThread(*child);
    completeCall(thread, tid);
}

void startChild(Thread* child) {
    adoptThread(*child);
    if ((child->cloneFlags & CLONE_VM) == 0) {
        for (Thread* other = firstThread(); other != nullptr; other = other->next) {
            if (other != child && other->inUse) freeThread(*other);
        }
        rejoinChannel();
    }
    if ((child->cloneFlags & CLONE_CLEAR_SIGHAND) != 0) clearHandlers(*child->process);
    locate(*child);

    bool retreated = false;
    {
        const Locked locked(child->process->mutex);
        retreated = child->process->retreated;
        if (!retreated) startSampling(*child);
    }
    if (retreated) {
        leaveThread(*child);
    } else {
        prefaultAgent(*child);
        if ((child->cloneFlags & CLONE_THREAD) == 0) watchFaults(*child);
        rewindTally(*child, {});
    }
    completeCall(*child, 0);
}

void interceptExit(Thread& thread) {
    holdSignals(thread);
    {
        const Locked locked(thread.process->mutex);
        stopSampling(thread);
    }
    recordHeldCall(thread, unfinishedResult);
    const bool wholeProcess = thread.service == SYS_exit_group;
    EndedRecord ended{.header = {}, .usage = readUsage(thread), .scheduling = {}, .name = {}};
    // Only the supervisor can tell waiting from blocked, and a thread that never slept is spared
    // the trip.
    if (wholeProcess || ended.usage.voluntarySwitches != 0) {
        ask(thread, wholeProcess ? Request::exitProcess : Request::exitThread);
        ended.usage = readUsage(thread);
    }
    ended.usage.tally = thread.trace.tallies.before;
    systemCall(SYS_sched_getattr, 0, &ended.scheduling, sizeof ended.scheduling, 0);
    systemCall(SYS_prctl, PR_GET_NAME, ended.name.data());
    writeRecord(thread, RecordKind::ended, ended);

    if (thread.freesItself && !wholeProcess) exitAndFreeThread(thread, thread.arguments[0]);
    systemCallWith(thread.service, thread.arguments);
}

void prepareWait(Thread& thread) {
    if (usageArgument(thread) == 0) usageArgument(thread) = addressOf(&thread.childUsage);
}

void finishWait(Thread& thread) {
    auto pid = static_cast<long>(thread.saved.rax);
    if (thread.service == SYS_waitid) {
        const std::uint64_t info = thread.arguments[2];
        pid = pid == 0 && info != 0 ? at<siginfo_t>(info)->si_pid : 0;
    }
    // A child that has only stopped, or was only looked at, is still there.
    if (pid <= 0 || slotOf(thread) == nullptr || systemCall(SYS_kill, pid, 0) != -ESRCH) return;
    const auto usage = load<rusage>(usageArgument(thread));
    const std::uint64_t system = nanoseconds(usage.ru_stime);
    writeRecord(thread, RecordKind::reaped,
                ReapedRecord{{}, pid, nanoseconds(usage.ru_utime) + system, system});
}

}  // namespace pca::agent
