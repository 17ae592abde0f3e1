// The program's view of its signal actions, mask and alternate stack.
//
// The real handler of every caught signal is the agent's wrapper, the real alternate stack is the
// agent's, and the agent's own signal is never really blocked or ignored. The calls here answer as
// the kernel would have without all that.
#pragma once

#include "collector/agent/thread.h"

namespace pca::agent {

// Rewritten code traps where it had no room for a jump, and a fault breaks a codepath off. Page
// faults are told of by traps too.
void prepareSignals(bool forCounting, bool forPageFaults);
// Never really blocked.
SignalMask reservedSignals();
// Wrapped whatever their action; the reserved ones are among them.
SignalMask watchedSignals();
inline constexpr std::uint32_t autoDisarm = 1U << 31;  // SS_AUTODISARM, which glibc lacks

// The kernel drops an ignored signal only if it is not blocked. Otherwise it wakes another thread
// with it, and that one's epoll_wait fails.
inline SignalMask signalsToHold(const Process& process) {
    return ~process.ignored | reservedSignals();
}

inline SignalMask programMask(const Thread& thread, SignalMask real) {
    return (real & ~reservedSignals()) | thread.feigned;
}

// Returns the real mask to go with it.
inline SignalMask adoptProgramMask(Thread& thread, SignalMask mask) {
    thread.feigned = mask & reservedSignals();
    return mask & ~reservedSignals();
}

inline bool isOnAltStack(const Thread& thread, std::uint64_t sp) {
    const AltStack& stack = thread.altStack;
    return (stack.flags & autoDisarm) == 0 && sp > stack.base && sp - stack.base <= stack.size;
}

// The program's alternate stack as the kernel keeps it.
AltStack storedAltStack(const Thread& thread);

long setRealAction(int signal, const SignalAction& action);
// Points the real action at the wrapper, to stand for the program's.
long wrapAction(const Process& process, int signal, const SignalAction& action);
// For a process that has no handlers: learns its actions, and wraps the watched signals.
void adoptActions(Process& process);
// Really ignores the watched signals that the program does, which an exec then passes on.
void exposeIgnored(const Process& process);
void rewrapWatched(const Process& process);

// A reserved signal that the program blocks is really blocked while one is pending for it, which
// sigwait or a signalfd may end.
void unblockIfTaken(Thread& thread);

// What tells a Context::Detour from stray bytes.
inline std::uint64_t sealOf(const Context::Detour& detour) {
    return (detour.shownPc * 0x9e3779b97f4a7c15) ^ ~detour.resumePc;
}

// Those that return leave the call to the kernel, which will refuse it or needs no help.
void interceptSigaction(Thread& thread);
void interceptSigprocmask(Thread& thread);
void interceptSigaltstack(Thread& thread);
[[noreturn]] void interceptSigreturn(Thread& thread);

}  // namespace pca::agent
