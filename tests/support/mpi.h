// Debian's two MPIs, each on loopback in a network of its own, since their launchers listen on
// every interface.
#pragma once

#include <string>

#include "tests/support/command.h"
#include "tests/support/scratch.h"

namespace pca::test {

class Mpi {
public:
    // "openmpi" or "mpich". Skips the test if it is not installed.
    explicit Mpi(std::string name);

    // A C or Fortran source; returns the program's path.
    std::string compile(const Scratch& scratch, const std::string& source,
                        const Words& options = {}) const;

    Words launcher(int ranks) const;
    // It may have a launcher in it anywhere, or none.
    static Command isolated(Command command);

private:
    std::string name_;
};

}  // namespace pca::test
