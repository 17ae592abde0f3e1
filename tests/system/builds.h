// The eight ways in which `make check-real` builds each of our own C and C++ programs.
#pragma once

#include <string>
#include <vector>

#include "tests/support/command.h"
#include "tests/support/scratch.h"

namespace pca::test {

// Whether MATRIX is set, as `make check-real` does: tests then take every build and query.
bool runsMatrix();

// The default one is that of `make check`.
struct Build {
    bool byClang = false;
    bool optimized = true;
    bool isStatic = false;

    bool operator==(const Build&) const = default;

    // As "clang-O0-static", which is also its directory in tests/programs.
    std::string name() const;
    std::string suffix() const { return runsMatrix() ? " " + name() : ""; }  // for a test's name

    // The command, with -g, for a file of this name.
    Words compiler(const std::string& source) const;

    // This build of one of tests/programs.
    std::string program(const std::string& file) const;

    // With this build of each of tests/programs that it names.
    Command applied(Command command) const;
};

std::vector<Build> everyBuild();
inline std::vector<Build> buildsToTry() {
    return runsMatrix() ? everyBuild() : std::vector{Build{}};
}

// Where a case prepares its program, and how it is to be built.
struct BuildSite : Scratch {
    Build build;
};

}  // namespace pca::test
