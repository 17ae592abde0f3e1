// Makes the collector stand in for the program when signals come.
//
// A signal to the whole process group, such as Ctrl-C, has reached the program by itself. One to
// the collector alone is passed on, except that SIGTERM and SIGHUP end the collection. The reaper,
// which is in the group too, tells the two apart. The collector stops when the program does.
#pragma once

#include <sys/types.h>

#include <csignal>
#include <map>
#include <optional>

#include "common/base/descriptor.h"
#include "common/datafile/records.h"

namespace pca {

class SignalRelay {
public:
    // Blocks every signal in this thread and those that it starts.
    SignalRelay();

    const sigset_t& originalMask() const { return originalMask_; }
    int descriptor() const { return signals_.get(); }

    void readOwnSignal(Microseconds now);
    void noteGroupSignal(int signal, Microseconds now);
    static void noteProgramStopped(bool stopped);

    // When act() will next have something to decide.
    std::optional<Microseconds> deadline() const;
    // Returns a signal that is to end the collection. `program` is 0 once that has ended.
    std::optional<int> act(pid_t program, Microseconds now);

private:
    sigset_t originalMask_{};
    Descriptor signals_;
    std::map<int, Microseconds> undecided_;  // when each came
    std::map<int, Microseconds> lastToGroup_;
};

// Ends this process by a signal, leaving no core file to be mistaken for the program's.
[[noreturn]] void dieBy(int signal);

}  // namespace pca
