#include "collector/agent/retreat.h"

#include <asm/prctl.h>
#include <linux/prctl.h>
#include <linux/seccomp.h>

#include <optional>

#include "collector/agent/call_hooks.h"
#include "collector/agent/call_record.h"
#include "collector/agent/calls.h"
#include "collector/agent/channel.h"
#include "collector/agent/entry.h"
#include "collector/agent/faults.h"
#include "collector/agent/image_plan.h"
#include "collector/agent/images.h"
#include "collector/agent/sampling.h"
#include "collector/agent/signal_state.h"

namespace pca::agent {
namespace {

constexpr int enableShadowStack = 0x5001;  // ARCH_SHSTK_ENABLE, from Linux 6.6

// Libraries probe for seccomp by offering it no filter.
std::optional<RetreatCause> causeIn(const Thread& thread) {
    const auto operation = static_cast<int>(thread.arguments[0]);
    const bool hasFilter = thread.arguments[2] != 0;
    if (thread.service == SYS_arch_prctl) {
        if (operation == ARCH_SET_GS) return RetreatCause::takesGs;
        if (operation == enableShadowStack) return RetreatCause::shadowStack;
    } else if (thread.service == SYS_seccomp) {
        const bool strict = operation == SECCOMP_SET_MODE_STRICT && thread.arguments[1] == 0;
        if (strict || (operation == SECCOMP_SET_MODE_FILTER && hasFilter)) {
            return RetreatCause::callFilter;
        }
    } else if (operation == PR_SET_SECCOMP) {
        if (thread.arguments[1] == SECCOMP_MODE_STRICT || hasFilter) {
            return RetreatCause::callFilter;
        }
    } else if (operation == PR_SET_TSC) {
        const bool forbids = thread.arguments[1] == PR_TSC_SIGSEGV;
        if (forbids && (areaHeader().tracing.any() || areaHeader().cpuInterval != 0))
            return RetreatCause::noTicks;
    } else if (operation == PR_SET_SYSCALL_USER_DISPATCH) {
        if (thread.arguments[1] != PR_SYS_DISPATCH_OFF) return RetreatCause::callFilter;
    }
    return std::nullopt;
}

void forEachThread(const Process& process, auto visit) {
    for (Thread* thread = firstThread(); thread != nullptr; thread = thread->next) {
        if (thread->inUse && thread->process == &process) visit(*thread);
    }
}

// The other threads are not disturbed, since they may be in the middle of a call. Each takes its
// alternate stack back at its next one.
void leaveProcess(Process& process) {
    const Locked locked(process.mutex);
    process.retreated = true;
    forEachThread(process, [](Thread& thread) {
        stopSampling(thread);
        stopTracingCalls(thread);
        thread.entry = addressOf(enterPassive);
    });
    // Ignoring a signal drops those that are pending.
    setRealAction(agentSignal, {SignalAction::ignore, 0, 0, 0});
    // Rewritten code stays too, and cannot do without its traps.
    process.wrapped &= ~(reservedSignals() & maskOf(SIGTRAP));
    for (int signal = 1; signal <= signalCount; ++signal) {
        if ((process.wrapped & maskOf(signal)) != 0) setRealAction(signal, process.actions[signal]);
    }
    process.wrapped = 0;
    forEachThread(process, [](Thread& thread) {
        if (thread.altStack.size != 0) thread.entry = addressOf(enterRestoringAltStack);
    });
}

[[noreturn]] void leaveForGood(Thread& thread, RetreatCause cause) {
    unwatchFaults(thread);
    ask(thread, Request::exitProcess);
    writeRecord(thread, RecordKind::retreated, RetreatedRecord{{}, cause});
    leaveProcess(*thread.process);
    leaveThread(thread);
    if (cause == RetreatCause::takesGs) {
        processEntry = addressOf(enterPassive);
        restoreOriginalCode();
    }
    setRealMask(thread.heldMask);
    leaveAgent();
}

}  // namespace

void leaveThread(Thread& thread) {
    thread.entry = addressOf(enterPassive);
    const AltStack stack = storedAltStack(thread);
    setRealAltStack(&stack);
}

void retreat(Thread& thread, RetreatCause cause) {
    recordHeldCall(thread, unfinishedResult);
    thread.resume = thread.stub + offsetof(Stub, plainCall);
    leaveForGood(thread, cause);
}

void retreatAfterCall(Thread& thread, long result) {
    if (!thread.callDone) recordHeldCall(thread, result);
    thread.saved.rax = result;
    leaveForGood(thread, RetreatCause::takesGs);
}

void retreatIfInTheWay(Thread& thread) {
    if (const auto cause = causeIn(thread)) {
        holdSignals(thread);
        retreat(thread, *cause);
    }
}

}  // namespace pca::agent
