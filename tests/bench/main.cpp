// Runs the benchmarks that its arguments name, or all. A missed target is a finding and no failure:
// the status is 1 only if something could not be measured.
#include <fmt/core.h>

#include <algorithm>
#include <cstdio>
#include <exception>
#include <set>

#include "tests/bench/benchmarks.h"

namespace pca::bench {
namespace {

int runBenchmarks(const std::set<std::string_view>& chosen) {
    for (const std::string_view name : chosen) {
        if (std::ranges::count(benchmarks, name, &Benchmark::name) != 0) continue;
        fmt::print(stderr, "there is no benchmark \"{}\"; there are:\n", name);
        for (const Benchmark& benchmark : benchmarks) fmt::print(stderr, "  {}\n", benchmark.name);
        return 2;
    }

    Workbench bench;
    for (const std::string& complaint : bench.complaints()) fmt::print(stderr, "{}\n", complaint);
    fmt::print("{}", tableHeading());
    int status = 0;
    int missed = 0;
    for (const Benchmark& benchmark : benchmarks) {
        if (!chosen.empty() && !chosen.contains(benchmark.name)) continue;
        std::fflush(stdout);
        try {
            for (const Figure& figure : benchmark.measure(bench)) {
                fmt::print("{}", tableRows(figure));
                missed += missesTarget(figure) ? 1 : 0;
            }
        } catch (const std::exception& failure) {
            fmt::print("{} was not measured: {}\n", benchmark.name, failure.what());
            status = 1;
        }
    }
    fmt::print("Targets missed: {}\n", missed);
    if (status != 0 || !bench.complaints().empty()) {
        fmt::print("`./bootstrap packages bench` installs what the benchmarks need.\n");
    }
    return status;
}

}  // namespace
}  // namespace pca::bench

int main(int argc, char** argv) {
    try {
        return pca::bench::runBenchmarks({argv + 1, argv + argc});
    } catch (const std::exception& failure) {
        fmt::print(stderr, "pca-bench: {}\n", failure.what());
        return 1;
    }
}
