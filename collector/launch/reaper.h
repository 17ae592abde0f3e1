// Starts the program under a process that does nothing but wait.
//
// The reaper is the program's parent, and adopts the orphans among its descendants, which keeps
// them traceable and their time countable. It is a process of its own so that the program's parent
// does not change if the collector dies, and so that its waits cannot swallow a ptrace stop.
#pragma once

#include <sys/types.h>

#include <csignal>
#include <cstdint>
#include <optional>

#include "collector/launch/program_file.h"
#include "common/base/descriptor.h"

namespace pca {

struct ReaperEvent {
    enum class Kind : std::uint8_t {
        started,
        stopped,  // the program, for these two
        continued,
        reaped,
        signalled,  // the reaper, and so its whole process group; `status` is the signal
        finished,   // the last event; `status` is 1 if descendants live on
    };
    Kind kind{};
    pid_t pid = 0;
    int status = 0;
    std::uint64_t userMicroseconds = 0;
    std::uint64_t systemMicroseconds = 0;
};

// With the descendants that outlive the program.
enum class Patience : std::uint8_t { none, brief, endless };

class Reaper {
public:
    // Call it while this process has one thread, and all signals blocked. The program gets
    // `programMask`, and waits for release() before its exec.
    Reaper(const ResolvedCommand& invocation, const sigset_t& programMask, Patience patience);

    pid_t program() const { return program_; }

    // Returns the errno of the exec, or 0. Without this call, the program never runs.
    int release();

    int events() const { return events_.get(); }
    // Empty if the reaper was killed.
    std::optional<ReaperEvent> nextEvent();

    // After the last event. It makes the program's time count toward this process's children.
    void join() const;

private:
    pid_t reaper_ = 0;
    pid_t program_ = 0;
    Descriptor events_;
    Descriptor gate_;
    Descriptor execResult_;
};

}  // namespace pca
