#include "collector/launch/reaper.h"

#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <tuple>
#include <vector>

namespace pca {
namespace {

using Kind = ReaperEvent::Kind;

struct Pipe {
    Descriptor reading;
    Descriptor writing;
};

Pipe makePipe() {
    std::array<int, 2> ends{};
    if (pipe2(ends.data(), O_CLOEXEC) != 0) throwSystemError("creating a pipe");
    return {Descriptor(ends[0]), Descriptor(ends[1])};
}

template <class Value>
void send(int descriptor, const Value& value) {
    // If the reader is gone, there is nobody left to tell.
    std::ignore = write(descriptor, &value, sizeof value);
}

template <class Value>
std::optional<Value> receive(const Descriptor& descriptor) {
    Value value{};
    if (TEMP_FAILURE_RETRY(read(descriptor.get(), &value, sizeof value)) != sizeof value) return {};
    return value;
}

std::uint64_t microseconds(timeval time) {
    return time.tv_sec * 1'000'000 + time.tv_usec;
}

[[noreturn]] void becomeProgram(const ResolvedCommand& invocation, const sigset_t& mask,
                                const Descriptor& gate, int execResult) {
    std::vector<char*> arguments;
    for (const std::string& argument : invocation.arguments) {
        arguments.push_back(const_cast<char*>(argument.c_str()));
    }
    arguments.push_back(nullptr);
    if (receive<char>(gate)) {
        sigprocmask(SIG_SETMASK, &mask, nullptr);
        execv(invocation.path.c_str(), arguments.data());
        send(execResult, errno);
    }
    _exit(127);
}

[[noreturn]] void reap(pid_t program, pid_t collector, int events, Patience patience) {
    prctl(PR_SET_NAME, "reaper");
    // Holding the program's pipes open would keep their ends from it and from its readers.
    if (events > 0) close_range(0, events - 1, 0);
    close_range(events + 1, ~0U, 0);
    send(events, ReaperEvent{Kind::started, program});

    sigset_t all;
    sigfillset(&all);
    bool waiting = patience != Patience::none;
    for (bool programEnded = false;;) {
        int status = 0;
        rusage usage{};
        const pid_t pid = wait4(-1, &status, WNOHANG | WUNTRACED | WCONTINUED | __WALL, &usage);
        if (pid < 0 || (pid == 0 && programEnded && (!waiting || getppid() != collector))) {
            send(events, ReaperEvent{Kind::finished, 0, pid == 0 ? 1 : 0});
            _exit(0);
        }
        if (pid == 0) {
            const timespec brief{.tv_sec = 3, .tv_nsec = 0};
            const bool limited = programEnded && patience == Patience::brief;
            const int signal = sigtimedwait(&all, nullptr, limited ? &brief : nullptr);
            if (signal < 0 && errno == EAGAIN) waiting = false;
            if (signal > 0 && signal != SIGCHLD && signal != SIGPIPE) {
                send(events, ReaperEvent{Kind::signalled, 0, signal});
            }
        } else if (WIFEXITED(status) || WIFSIGNALED(status)) {
            programEnded |= pid == program;
            send(events, ReaperEvent{Kind::reaped, pid, status, microseconds(usage.ru_utime),
                                     microseconds(usage.ru_stime)});
        } else if (pid == program) {
            send(events, ReaperEvent{WIFSTOPPED(status) ? Kind::stopped : Kind::continued});
        }
        // The collector may have stopped along with the program.
        if (pid == program && !WIFSTOPPED(status) && getppid() == collector)
            kill(collector, SIGCONT);
    }
}

}  // namespace

Reaper::Reaper(const ResolvedCommand& invocation, const sigset_t& programMask, Patience patience) {
    Pipe events = makePipe();
    Pipe gate = makePipe();
    Pipe execResult = makePipe();
    const pid_t collector = getpid();
    reaper_ = fork();
    if (reaper_ < 0) throwSystemError("starting a process");
    if (reaper_ == 0) {
        gate.writing = {};
        prctl(PR_SET_CHILD_SUBREAPER, 1);
        // If this is ignored, children leave no status. The program inherits it all the same.
        const auto onChild = signal(SIGCHLD, SIG_DFL);
        const pid_t program = fork();
        if (program < 0) _exit(1);
        if (program > 0) reap(program, collector, events.writing.get(), patience);
        if (onChild == SIG_IGN) signal(SIGCHLD, SIG_IGN);
        becomeProgram(invocation, programMask, gate.reading, execResult.writing.get());
    }
    events.writing = {};
    events_ = std::move(events.reading);
    gate_ = std::move(gate.writing);
    execResult_ = std::move(execResult.reading);
    const auto started = nextEvent();
    if (!started) throw Error("starting a process: too many are running, or memory is short");
    program_ = started->pid;
}

int Reaper::release() {
    send(gate_.get(), 'g');
    return receive<int>(execResult_).value_or(0);
}

std::optional<ReaperEvent> Reaper::nextEvent() {
    return receive<ReaperEvent>(events_);
}

void Reaper::join() const {
    waitpid(reaper_, nullptr, 0);
}

}  // namespace pca
