// What strace sees of a program, as a truth to compare with.
#pragma once

#include <map>
#include <string>

#include "tests/support/command.h"

namespace pca::test {

using Tallies = std::map<std::string, double>;

struct StraceLog {
    explicit StraceLog(const Command& program);  // skips the test without strace

    Tallies calls;  // by service, without the exec that starts the program
    Tallies errors;
    Tallies bytesRead;  // by path
    Tallies bytesWritten;
};

}  // namespace pca::test
