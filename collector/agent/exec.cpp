#include "collector/agent/exec.h"

#include <fcntl.h>
#include <linux/limits.h>
#include <sys/stat.h>

#include "collector/agent/allowance.h"
#include "collector/agent/calls.h"
#include "collector/agent/channel.h"
#include "collector/agent/faults.h"
#include "collector/agent/signal_state.h"
#include "collector/agent/steering.h"
#include "collector/agent/tally.h"

namespace pca::agent {
namespace {

SignalMask caughtSignals(const Process& process) {
    SignalMask caught = 0;
    for (int signal = 1; signal <= signalCount; ++signal) {
        if (process.actions[signal].catches()) caught |= maskOf(signal);
    }
    return (caught & process.wrapped) | (watchedSignals() & ~process.ignored);
}

bool askToFollow(Thread& thread, int directory, std::uint64_t path) {
    Slot* slot = slotOf(thread);
    if (slot == nullptr) return false;
    static_assert(sizeof slot->parcel > PATH_MAX);
    putInParcel(*slot, path, PATH_MAX);
    slot->mail.exec = {caughtSignals(*thread.process), directory, thread.foreign};
    return ask(thread, Request::exec) && slot->mail.reply != 0;
}

}  // namespace

void prepareExec(Thread& thread) {
    const bool relative = thread.service == SYS_execveat;
    const int directory = relative ? static_cast<int>(thread.arguments[0]) : AT_FDCWD;
    const std::uint64_t path = thread.arguments[relative ? 1 : 0];
    const std::uint64_t flags = relative ? thread.arguments[4] & AT_EMPTY_PATH : 0;

    // A search along PATH fails many times over.
    struct stat status {};
    if (path == 0 || systemCall(SYS_newfstatat, directory, path, &status, flags) != 0) return;

    holdSignals(thread);
    unwatchFaults(thread);
    const bool followed = askToFollow(thread, directory, path);
    rewindTally(thread, thread.trace.tallies.before);
    thread.exec = followed ? Thread::Exec::followed : Thread::Exec::unfollowed;
    exposeIgnored(*thread.process);
    setAddressLimit(*thread.process, AddressLimit::programs);
    thread.reallyBlocked = (thread.heldMask & maskOf(agentSignal)) != 0;
    setRealMask(thread.heldMask);
}

void abandonExec(Thread& thread) {
    const Tally tally = readTally(thread);
    rewrapWatched(*thread.process);
    watchFaults(thread);
    rewindTally(thread, tally);
    writeRecord(thread, RecordKind::execFailed, BareRecord{});
    if (thread.exec == Thread::Exec::followed) {
        // The supervisor is waiting for the thread to stop.
        siginfo_t info{};
        info.si_code = SI_QUEUE;
        info.si_value.sival_int = static_cast<int>(SignalPurpose::execAbandoned);
        sendToSelf(agentSignal, info);
    }
    thread.exec = Thread::Exec::none;
    thread.reallyBlocked = false;
}

}  // namespace pca::agent
