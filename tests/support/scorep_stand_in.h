// Scripts in the place of a Score-P installation, which no distribution has. They answer as a real
// one does, and a program built with their scorep-gcc leaves a profile when it ends.
#pragma once

#include <map>
#include <string>

#include "tests/support/scratch.h"

namespace pca::test {

struct ScorepBuild {
    std::string version = "7.1";
    std::string compiler = "gcc";  // empty if configure was not told
    std::string mpi = "openmpi";   // likewise
    bool hasPapi = false;
    bool hasUnwinding = true;
};

std::string configSummaryOf(const ScorepBuild& build);

// Returns its prefix. The profile has `main`, of 3 seconds, and `step`, of 2, which that calls.
// Beside the profile, the file `variables` has the program's environment.
std::string installScorep(const Scratch& scratch, const std::string& name,
                          const ScorepBuild& build = {});

// app.c and its Makefile. The program prints its arguments, each in brackets.
void writeApp(const Scratch& scratch);

// A module file in the directory "modules", and the variables with which real Environment Modules
// see only that. Skips the test if they are missing.
void writeModule(const Scratch& scratch, const std::string& name, const std::string& lines);
std::map<std::string, std::string> withModulesOf(const Scratch& scratch);

}  // namespace pca::test
