// Runs of MPI calls that are written as text. Each line is the next thing that a rank does:
//
//     0 30 - main@/src/a.c:3;solve@/src/a.c:10
//     0 5 MPI_Send main@/src/a.c:4 send=1 tag=7 bytes=64
//
// A line has the rank (* for each), milliseconds, the function (- outside MPI), a stack as MadeRun
// has it, and settings. An end of a message is send=PEER, done=PEER or receive=PEER, with tag,
// bytes, order (the next) and lead (milliseconds). A collective is joint=all, from-root, to-root or
// other, with root. Both have comm (1, the world). Others are calls (1) and, outside MPI, samples
// (0) and weight, the microseconds that the slice claims.
#pragma once

#include <string>
#include <vector>

#include "common/datafile/mpi_records.h"
#include "tests/support/made_run.h"

namespace pca::test {

// Rank N is the process and the thread N + 1.
struct MadeMpi {
    MadeMpi(std::uint32_t size, const std::vector<std::string>& lines);
    void appendTo(const std::string& path) const;

    MadeRun run;
    Ranks ranks;
    Communicators communicators;
    std::vector<MpiCalls> calls;  // by rank
    Pauses pauses;
};

}  // namespace pca::test
