#include "collector/agent/calls.h"

#include <asm/prctl.h>

#include "collector/agent/allowance.h"
#include "collector/agent/call_record.h"
#include "collector/agent/channel.h"
#include "collector/agent/descriptors.h"
#include "collector/agent/entry.h"
#include "collector/agent/exec.h"
#include "collector/agent/fine_timer.h"
#include "collector/agent/image_plan.h"
#include "collector/agent/mapping.h"
#include "collector/agent/mpi.h"
#include "collector/agent/namespaces.h"
#include "collector/agent/retreat.h"
#include "collector/agent/sampling.h"
#include "collector/agent/signal_state.h"
#include "collector/agent/spawning.h"
#include "collector/agent/steering.h"
#include "collector/agent/timer_ids.h"

namespace pca::agent {
namespace {

// abort() ends in this call. Made from the original instruction, where that is still in place, it
// leaves a core file whose stack a debugger can follow.
void leaveAbortToProgram(Thread& thread) {
    constexpr std::uint16_t syscallOpcode = 0x050f;
    if (thread.arguments[2] != SIGABRT || load<std::uint16_t>(thread.saved.rip) != syscallOpcode)
        return;
    holdSignals(thread);
    recordHeldCall(thread, 0);
    thread.resume = thread.saved.rip;
    setRealMask(adoptProgramMask(thread, thread.heldMask));
    leaveAgent();
}

void hideGsBase(Thread& thread) {
    if (thread.arguments[0] != ARCH_GET_GS) return;
    holdSignals(thread);
    completeCall(thread, copyToProgram(thread.arguments[1], std::uint64_t{0}) ? 0 : -EFAULT);
}

// Returns if the call is to be made as an ordinary one.
void intercept(Thread& thread) {
    switch (thread.service) {
        case SYS_rt_sigaction: return interceptSigaction(thread);
        case SYS_rt_sigprocmask: return interceptSigprocmask(thread);
        case SYS_rt_sigreturn: return interceptSigreturn(thread);
        case SYS_sigaltstack: return interceptSigaltstack(thread);
        case SYS_mmap: return interceptMmap(thread);
        case SYS_mprotect:
        case SYS_pkey_mprotect:
            if ((thread.arguments[2] & PROT_EXEC) != 0) noteUnpatchedCode();
            return;
        case SYS_mremap:
        case SYS_shmat: return interceptOtherMapping(thread);
        case SYS_munmap: return interceptMunmap(thread);
        case SYS_mlockall: return interceptMlockall(thread);
        case SYS_prlimit64: return interceptLimit(thread);
        case SYS_timer_create: return interceptTimerCreate(thread);
        case SYS_clone:
        case SYS_clone3:
        case SYS_fork:
        case SYS_vfork: return interceptClone(thread);
        case SYS_unshare:
        case SYS_setns: return interceptNamespaceChange(thread);
        case SYS_exit:
        case SYS_exit_group: return interceptExit(thread);
        case SYS_wait4:
        case SYS_waitid: return prepareWait(thread);
        case SYS_execve:
        case SYS_execveat: return prepareExec(thread);
        case SYS_rename:
        case SYS_renameat:
        case SYS_renameat2: return interceptRename(thread);
        case SYS_open:
        case SYS_openat: return hidePreload();
        case SYS_ptrace: return prepareToBeTraced(thread);
        case SYS_getpid: return interceptSteering(thread);
        case SYS_tgkill: return leaveAbortToProgram(thread);
        case SYS_arch_prctl: hideGsBase(thread); [[fallthrough]];
        case SYS_seccomp:
        case SYS_prctl: return retreatIfInTheWay(thread);
        default: return;
    }
}

}  // namespace

std::uint64_t siteOf(std::uint64_t stub) {
    return stub + at<Stub>(stub)->siteOffset;
}

void holdSignals(Thread& thread) {
    thread.heldMask = programMask(thread, blockSignals(signalsToHold(*thread.process)));
    thread.reallyBlocked = false;
    beginHeldCall(thread);
}

void completeCall(Thread& thread, long result) {
    if (!thread.callDone) recordHeldCall(thread, result);
    thread.saved.rax = result;
    thread.callDone = true;
    resumeFineTimer(thread);
    setRealMask(adoptProgramMask(thread, thread.heldMask));
    leaveAgent();
}

void finishCall(Thread& thread) {
    if (thread.trace.relayed != nullptr) publishMpiRecord(thread);
    closeCall(thread, static_cast<long>(thread.saved.rax));
    if (areaHeader().tracing.any()) forgetChangedDescriptors(thread);
    thread.restartPending = false;
    if (thread.service == SYS_wait4 || thread.service == SYS_waitid) finishWait(thread);
    resumeFineTimer(thread);
}

void beforeCall() {
    Thread& thread = currentThread();
    Registers& saved = thread.saved;
    thread.service = static_cast<std::uint32_t>(saved.rax);
    thread.arguments = {saved.rdi, saved.rsi, saved.rdx, saved.r10, saved.r8, saved.r9};
    thread.resume = thread.stub + offsetof(Stub, after);
    saved.rip = siteOf(thread.stub);
    saved.rcx = saved.rip + syscallLength;

    neverBlocks(thread) ? noteQuickCall(thread) : pauseFineTimer(thread);
    intercept(thread);
    if (thread.callDone) return;
    if (areaHeader().tracing.any()) forgetChangedDescriptors(thread);
    openCall(thread);
}

void afterCall() {
    Thread& thread = currentThread();
    finishCall(thread);
    if (thread.putOffReserved) unblockIfTaken(thread);
    if (thread.exec != Thread::Exec::none) {
        holdSignals(thread);
        abandonExec(thread);
        completeCall(thread, static_cast<long>(thread.saved.rax));
    }
}

}  // namespace pca::agent
