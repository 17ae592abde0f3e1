// What it costs to record every call of MPI.
#include <filesystem>

#include "tests/bench/benchmarks.h"
#include "tests/bench/timing.h"
#include "tests/support/mpi.h"
#include "tests/support/paths.h"

namespace pca::bench {

Figures mpiCallCost(Workbench& bench) {
    const test::Mpi mpi("openmpi");
    const std::string program =
        mpi.compile(bench.scratch(), test::sourcePath("tests/programs/mpi/chatter.c"));
    const std::string output = bench.scratch().path("traced");
    const auto record = [&](const test::Words& recorder, long calls) {
        std::filesystem::remove_all(output);
        const test::Command rank = test::launched({{program, std::to_string(calls)}}, recorder);
        return succeed(test::Mpi::isolated(test::launched(rank, mpi.launcher(1))));
    };
    const auto nanosecondsUnder = [&](const test::Words& recorder) -> Measurement {
        return [&, recorder] {
            const std::string said = record(recorder, 4'000'000).output;
            return std::stod(said.substr(said.rfind("each ") + sizeof "each"));
        };
    };
    const test::Words pca{test::pcaPath(), "collect", "-q", "mpi", "-o", output, "--"};
    const test::Words eztrace{"eztrace", "-t", "openmpi", "-o", output};
    const std::vector<double> each = interleavedMedians(
        5, {nanosecondsUnder({}), nanosecondsUnder(pca), nanosecondsUnder(eztrace)});
    const auto megabytes = [&](long calls) { return record(pca, calls).peakKilobytes / 1024.0; };
    return {{.what = "Added to an MPI call",
             .unit = "ns",
             .value = each[1] - each[0],
             .peers = {{"EZTrace", each[2] - each[0]}},
             .sharePeer = "EZTrace",
             .share = 0.5},
            {.what = "Memory of a rank's collector, after 40 million calls",
             .unit = "MB",
             .value = megabytes(40'000'000),
             .peers = {{"after 4 million", megabytes(4'000'000)}},
             .sharePeer = "after 4 million",
             .share = 1.2}};
}

}  // namespace pca::bench
