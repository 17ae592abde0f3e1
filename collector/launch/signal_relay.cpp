#include "collector/launch/signal_relay.h"

#include <sys/prctl.h>
#include <sys/signalfd.h>
#include <unistd.h>

#include <algorithm>
#include <initializer_list>

#include "common/base/error.h"

namespace pca {
namespace {

// How far apart the collector and the reaper may hear of one signal.
constexpr Microseconds sameSignal = 200'000;

sigset_t setOf(std::initializer_list<int> signals) {
    sigset_t set;
    sigemptyset(&set);
    for (const int signal : signals) sigaddset(&set, signal);
    return set;
}

}  // namespace

SignalRelay::SignalRelay() {
    sigset_t all;
    sigfillset(&all);
    sigdelset(&all, SIGBUS);  // for MappedFile
    sigprocmask(SIG_BLOCK, &all, &originalMask_);

    sigset_t relayed = setOf({SIGINT, SIGQUIT, SIGTERM, SIGHUP, SIGUSR1, SIGUSR2, SIGALRM});
    struct sigaction onHangUp {};
    sigaction(SIGHUP, nullptr, &onHangUp);
    if (onHangUp.sa_handler == SIG_IGN) sigdelset(&relayed, SIGHUP);  // under nohup
    signals_ = Descriptor(signalfd(-1, &relayed, SFD_CLOEXEC));
    if (!signals_) throwSystemError("preparing for signals");
}

void SignalRelay::readOwnSignal(Microseconds now) {
    signalfd_siginfo info{};
    if (read(signals_.get(), &info, sizeof info) == sizeof info) {
        undecided_.try_emplace(static_cast<int>(info.ssi_signo), now);
    }
}

void SignalRelay::noteGroupSignal(int signal, Microseconds now) {
    lastToGroup_[signal] = now;
}

// A terminal's stop signal stays pending until the program has obeyed it, and SIGCONT cancels it.
void SignalRelay::noteProgramStopped(bool stopped) {
    const sigset_t stops = setOf({SIGTSTP, SIGTTIN, SIGTTOU});
    pthread_sigmask(stopped ? SIG_UNBLOCK : SIG_BLOCK, &stops, nullptr);
}

std::optional<Microseconds> SignalRelay::deadline() const {
    std::optional<Microseconds> earliest;
    for (const auto& [signal, time] : undecided_) {
        earliest = std::min(earliest.value_or(time + sameSignal), time + sameSignal);
    }
    return earliest;
}

std::optional<int> SignalRelay::act(pid_t program, Microseconds now) {
    std::optional<int> ending;
    std::erase_if(undecided_, [&](const auto& entry) {
        const auto [signal, time] = entry;
        const auto group = lastToGroup_.find(signal);
        const bool toGroup = group != lastToGroup_.end() && group->second + sameSignal >= time;
        if (program != 0 && toGroup) return true;
        if (now < time + sameSignal) return false;
        if (program == 0 || signal == SIGTERM || signal == SIGHUP) {
            ending = signal;
        } else {
            kill(program, signal);
        }
        return true;
    });
    return ending;
}

void dieBy(int signal) {
    prctl(PR_SET_DUMPABLE, 0);
    ::signal(signal, SIG_DFL);
    const sigset_t only = setOf({signal});
    pthread_sigmask(SIG_UNBLOCK, &only, nullptr);
    kill(getpid(), signal);
    _exit(128 + signal);
}

}  // namespace pca
