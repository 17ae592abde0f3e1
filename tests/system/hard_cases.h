// Programs of the kinds that break profilers. hard_cases_test.cpp runs each under every query.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "tests/support/command.h"
#include "tests/support/scratch.h"

namespace pca::test {

struct HardCase {
    std::string name;
    std::function<Command(const Scratch&)> prepare;  // may build the program, or skip the test

    // How a plain run ends, so that a program which fails in both runs does not pass.
    int exitCode = 0;
    int signal = 0;

    Words launcher{};            // a command that sets the scene, and then execs the rest
    bool mayBeLeftOut = false;   // the run may list it as not measured instead
    double brokenStacks = 0.01;  // the share of its stacks that may be cut short
    bool hasOwnCode = true;      // that can be counted: not if another tracer holds it
};

std::vector<HardCase> hardCases();

}  // namespace pca::test
