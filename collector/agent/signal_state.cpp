#include "collector/agent/signal_state.h"

#include "collector/agent/call_hooks.h"
#include "collector/agent/call_record.h"
#include "collector/agent/calls.h"
#include "collector/agent/delivery.h"
#include "collector/agent/entry.h"
#include "collector/agent/interruption.h"

namespace pca::agent {
namespace {

constexpr std::uint64_t hasRestorer = 0x04000000;  // SA_RESTORER
constexpr std::uint64_t exposesTags = 0x00000800;  // SA_EXPOSE_TAGBITS
constexpr std::uint64_t smallestAltStack = 2048;   // the kernel's MINSIGSTKSZ
constexpr std::uint64_t flagsKernelKeeps = SA_NOCLDSTOP | SA_NOCLDWAIT | SA_SIGINFO | SA_ONSTACK |
                                           SA_RESTART | SA_NODEFER | SA_RESETHAND | hasRestorer |
                                           exposesTags;

bool counting;
bool trapping;

bool isWatched(int signal) {
    return (watchedSignals() & maskOf(signal)) != 0;
}

SignalAction realAction(int signal) {
    SignalAction action{};
    systemCall(SYS_rt_sigaction, signal, 0, &action, sizeof(SignalMask));
    return action;
}

bool ignores(int signal, const SignalAction& action) {
    constexpr SignalMask byDefault =
        maskOf(SIGCHLD) | maskOf(SIGCONT) | maskOf(SIGURG) | maskOf(SIGWINCH);
    return action.handler == SignalAction::ignore ||
           (action.handler == SignalAction::byDefault && (maskOf(signal) & byDefault) != 0);
}

// Each wrapper's mask depends on it.
void setIgnored(Process& process, int signal, bool ignored) {
    const SignalMask held = signalsToHold(process);
    process.ignored = (process.ignored & ~maskOf(signal)) | (ignored ? maskOf(signal) : 0);
    if (signalsToHold(process) == held) return;
    for (int other = 1; other <= signalCount; ++other) {
        const SignalAction& action = process.actions[other];
        if ((process.wrapped & maskOf(other)) != 0 && (action.catches() || isWatched(other))) {
            wrapAction(process, other, action);
        }
    }
}

long changeAction(Process& process, int signal, SignalAction action) {
    if (!ignores(signal, action)) setIgnored(process, signal, false);
    const bool wraps = action.catches() || isWatched(signal);
    const long result = wraps ? wrapAction(process, signal, action) : setRealAction(signal, action);
    if (result != 0) return result;
    action.flags &= flagsKernelKeeps;
    action.mask &= ~(maskOf(SIGKILL) | maskOf(SIGSTOP));
    process.actions[signal] = action;
    process.wrapped = (process.wrapped & ~maskOf(signal)) | (wraps ? maskOf(signal) : 0);
    setIgnored(process, signal, ignores(signal, action));
    return 0;
}

long changeAltStack(Thread& thread, const AltStack& stack, std::uint64_t sp) {
    const std::uint32_t mode = stack.flags & ~autoDisarm;
    if (isOnAltStack(thread, sp)) return -EPERM;
    if (mode != 0 && mode != SS_ONSTACK && mode != SS_DISABLE) return -EINVAL;
    if (mode != SS_DISABLE && stack.size < smallestAltStack) return -ENOMEM;
    thread.altStack = mode == SS_DISABLE ? AltStack{0, stack.flags, 0} : stack;
    return 0;
}

}  // namespace

void prepareSignals(bool forCounting, bool forPageFaults) {
    counting = forCounting;
    trapping = forCounting || forPageFaults;
}

SignalMask reservedSignals() {
    return maskOf(agentSignal) | (trapping ? maskOf(SIGTRAP) : 0);
}

SignalMask watchedSignals() {
    constexpr SignalMask faults =
        maskOf(SIGSEGV) | maskOf(SIGBUS) | maskOf(SIGFPE) | maskOf(SIGILL);
    return reservedSignals() | (counting ? faults : 0);
}

AltStack storedAltStack(const Thread& thread) {
    AltStack stack = thread.altStack;
    if (stack.size == 0) stack.flags |= SS_DISABLE;
    return stack;
}

long setRealAction(int signal, const SignalAction& action) {
    return systemCall(SYS_rt_sigaction, signal, &action, 0, sizeof(SignalMask));
}

long wrapAction(const Process& process, int signal, const SignalAction& action) {
    std::uint64_t flags = action.flags & ~std::uint64_t{SA_NODEFER};
    if (isWatched(signal)) flags &= ~std::uint64_t{SA_RESETHAND};
    if (signal == agentSignal || !action.catches()) flags = SA_RESTART;
    return setRealAction(signal, {.handler = addressOf(wrapSignal),
                                  .flags = flags | SA_SIGINFO | SA_ONSTACK | hasRestorer,
                                  .restorer = addressOf(returnFromWrapper),
                                  .mask = signalsToHold(process)});
}

void adoptActions(Process& process) {
    process.wrapped = process.ignored = 0;
    for (int signal = 1; signal <= signalCount; ++signal) {
        if (ignores(signal, realAction(signal))) process.ignored |= maskOf(signal);
    }
    for (int signal = 1; signal <= signalCount; ++signal) {
        if (isWatched(signal)) changeAction(process, signal, realAction(signal));
    }
}

void exposeIgnored(const Process& process) {
    for (int signal = 1; signal <= signalCount; ++signal) {
        const SignalAction& action = process.actions[signal];
        if (isWatched(signal) && action.handler == SignalAction::ignore)
            setRealAction(signal, action);
    }
}

void rewrapWatched(const Process& process) {
    for (int signal = 1; signal <= signalCount; ++signal) {
        if (isWatched(signal)) wrapAction(process, signal, process.actions[signal]);
    }
}

void unblockIfTaken(Thread& thread) {
    SignalMask pending = 0;
    systemCall(SYS_rt_sigpending, &pending, sizeof pending);
    if ((pending & reservedSignals()) != 0) return;
    const SignalMask reserved = reservedSignals();
    systemCall(SYS_rt_sigprocmask, SIG_UNBLOCK, &reserved, 0, sizeof reserved);
    thread.reallyBlocked = thread.putOffReserved = false;
}

void interceptSigaction(Thread& thread) {
    const auto signal = static_cast<int>(thread.arguments[0]);
    const std::uint64_t wanted = thread.arguments[1];
    SignalAction action{};
    if (thread.arguments[3] != sizeof(SignalMask) || signal < 1 || signal > signalCount) return;
    if (wanted != 0 && !copyFromProgram(wanted, action)) return;

    holdSignals(thread);
    Process& process = *thread.process;
    SignalAction previous{};
    long result = 0;
    {
        const Locked locked(process.mutex);
        const bool wrapped = (process.wrapped & maskOf(signal)) != 0;
        previous = wrapped ? process.actions[signal] : realAction(signal);
        if (wanted != 0) {
            result = process.retreated ? setRealAction(signal, action)
                                       : changeAction(process, signal, action);
        }
    }
    completeCall(thread, reportingPrevious(result, thread.arguments[2], previous));
}

void interceptSigprocmask(Thread& thread) {
    const auto how = static_cast<int>(thread.arguments[0]);
    const std::uint64_t wanted = thread.arguments[1];
    SignalMask mask = 0;
    if (thread.arguments[3] != sizeof mask) return;
    if (wanted != 0 && (how < SIG_BLOCK || how > SIG_SETMASK || !copyFromProgram(wanted, mask))) {
        return;
    }
    if (((mask | thread.feigned) & reservedSignals()) == 0) return;

    holdSignals(thread);
    const SignalMask previous = thread.heldMask;
    if (wanted != 0) {
        thread.heldMask = how == SIG_BLOCK     ? previous | mask
                          : how == SIG_UNBLOCK ? previous & ~mask
                                               : mask;
    }
    completeCall(thread, reportingPrevious(0, thread.arguments[2], previous));
}

void interceptSigaltstack(Thread& thread) {
    const std::uint64_t wanted = thread.arguments[0];
    AltStack stack{};
    if (wanted != 0 && !copyFromProgram(wanted, stack)) return;

    holdSignals(thread);
    AltStack previous = thread.altStack;
    previous.flags &= autoDisarm;
    if (previous.size == 0) previous.flags |= SS_DISABLE;
    if (isOnAltStack(thread, thread.saved.rsp)) previous.flags |= SS_ONSTACK;
    const long result = wanted != 0 ? changeAltStack(thread, stack, thread.saved.rsp) : 0;
    completeCall(thread, reportingPrevious(result, thread.arguments[1], previous));
}

void interceptSigreturn(Thread& thread) {
    holdSignals(thread);
    auto context = load<Context>(thread.saved.rsp);
    Registers& registers = context.registers;
    recordHeldCall(thread, 0);
    const bool sealed = context.detour.seal == sealOf(context.detour);
    if (sealed) unshieldFrames(thread, context.detour.shieldedFrames);
    if (sealed && registers.rip == context.detour.shownPc) {
        if (context.detour.breaksCodepath != 0) noteBreak(thread, registers.rip, -1);
        registers.rip = context.detour.resumePc;
        registers.rsp -= context.detour.bytesPushed;
    } else {
        goToCopy(thread, registers.rip, registers);
    }
    changeAltStack(thread, context.altStack, thread.saved.rsp);
    context.altStack = agentStackOf(thread);
    context.mask = adoptProgramMask(thread, context.mask);
    returnFromSignal(&context);
}

}  // namespace pca::agent
