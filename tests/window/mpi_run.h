// A made run of three ranks, of which the first is late with its two messages.
#pragma once

#include "tests/support/made_mpi.h"

namespace pca::test {

inline void addMpiRun(const std::string& path) {
    MadeMpi(3, {"* 1 MPI_Init main@/a.c:1", "0 20 - main@/a.c:2;prepare@/a.c:9",
                "0 1 MPI_Send main@/a.c:3 send=1 tag=1 bytes=2",
                "0 9 MPI_Send main@/a.c:3 send=2 tag=2 bytes=64",
                "1 40 MPI_Recv main@/a.c:4 receive=0 tag=1 bytes=2",
                "2 30 MPI_Recv main@/a.c:4 receive=0 tag=2 bytes=64"})
        .appendTo(path);
}

}  // namespace pca::test
