// Programs of the kinds that break profilers. `make check` runs each under every query, and
// `make check-real` does so for each build of the tests/programs that its command names.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "tests/support/command.h"
#include "tests/system/builds.h"

namespace pca::test {

// Those that a case can have. A row says why it has fewer than all.
enum class Builds { all, dynamic, gcc, one };

struct HardCase {
    std::string name;
    std::function<Command(const BuildSite&)> prepare;  // may build the program, or skip the test

    // How a plain run ends, so that a program which fails in both runs does not pass.
    int exitCode = 0;
    int signal = 0;

    Words launcher{};            // a command that sets the scene, and then execs the rest
    bool mayBeLeftOut = false;   // the run may list it as not measured instead
    double brokenStacks = 0.01;  // the share of its stacks that may be cut short
    bool hasOwnCode = true;      // that can be counted: not if another tracer holds it
    Builds builds = Builds::all;
};

std::vector<HardCase> hardCases();

}  // namespace pca::test
