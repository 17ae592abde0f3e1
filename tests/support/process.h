// Running a Command, to its end or in the background.
//
// Its streams go to files in memory, so it never waits for the test to read them, and a descendant
// that outlives it holds nothing up.
#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "common/base/descriptor.h"
#include "tests/support/command.h"

namespace pca::test {

struct Outcome {
    int exitCode = -1;  // -1 if a signal ended it
    int signal = 0;
    std::string output;
    std::string errors;
    double wallSeconds = 0;
    double cpuSeconds = 0;   // as `time` gives it: with the descendants that were waited for
    long peakKilobytes = 0;  // resident, in the largest of those processes

    std::string describe() const;  // for a failure's message
};

// Leads a session of its own. Whatever is left of its process group dies with this object.
class Process {
public:
    explicit Process(const Command& command);
    Process(const Process&) = delete;
    Process& operator=(const Process&) = delete;
    ~Process();

    int pid() const { return pid_; }
    void signal(int number) const;
    void signalGroup(int number) const;
    void type(std::string_view keys) const;  // on its terminal

    // So far.
    std::string output();
    std::string errors() const;
    bool hasEnded() const;

    // Both fail the test at the Command's timeout. Each awaitOutput looks past the last one's find.
    void awaitOutput(const std::string& text);
    Outcome wait();

private:
    void await(const std::string& what, const std::function<bool()>& holds);

    Command command_;
    std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
    Descriptor output_;
    Descriptor errors_;
    Descriptor terminal_;
    Descriptor ending_;  // a pidfd
    std::size_t outputSeen_ = 0;
    int pid_ = 0;
};

Outcome run(const Command& command);

// Fails the test unless the status is 0.
std::string outputOf(const Command& command);

// Polls, and fails the test if `holds` is still false after a minute.
void eventually(const std::string& what, const std::function<bool()>& holds);

}  // namespace pca::test
