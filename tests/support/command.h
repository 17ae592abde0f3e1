// A program to run, and the conditions that it runs under.
#pragma once

#include <chrono>
#include <cstdint>
#include <map>
#include <string>
#include <vector>

namespace pca::test {

using Words = std::vector<std::string>;

inline constexpr unsigned unprivilegedId = 65534;  // nobody, as user and as group

struct Command {
    Words words{};  // the first is looked for in PATH
    std::string directory{};
    std::map<std::string, std::string> environment{};  // beyond the runner's
    std::string input{};
    std::chrono::seconds timeout{120};  // against a hang; fails the test

    // On a pseudo-terminal, which carries all three streams; what it shows is the output.
    bool terminal = false;

    // Never as root. Words that name files of the build tree are replaced by readable copies.
    bool unprivileged = false;

    std::vector<int> refusedCalls{};        // SYS_ numbers, which fail with EPERM
    std::map<int, std::uint64_t> limits{};  // by RLIMIT_ number
};

// `command` behind a program that sets something up and then runs it, as `nice` does.
Command launched(Command command, const Words& launcher);

// Before a fork: settles the words and environment that an unprivileged user needs.
Command prepared(Command command);

// After it: takes on the conditions and execs. A failure is a message and status 127.
[[noreturn]] void become(const Command& command);

}  // namespace pca::test
