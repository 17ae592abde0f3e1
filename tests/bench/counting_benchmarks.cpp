// What exact counts, the call tree and coverage cost, start-up included.
#include <cmath>
#include <filesystem>

#include "common/base/error.h"
#include "tests/bench/benchmarks.h"
#include "tests/bench/timing.h"
#include "tests/support/paths.h"
#include "tests/support/recording.h"

namespace pca::bench {
namespace {

constexpr const char* python = "python3.11-dbg";

Measurement plain(const test::Command& program) {
    return [=] { return succeed(program).wallSeconds; };
}

// Each into a new datafile.
Measurement collected(const Workbench& bench, const test::Command& program,
                      const test::Words& options) {
    return [=, datafile = bench.outputOf(bench.pca())] {
        std::filesystem::remove(datafile);
        return succeed(test::collecting(program, datafile, options)).wallSeconds;
    };
}

struct Way {
    std::string name;
    test::Words options;
    double limit;
};

}  // namespace

Figures countingCost(Workbench& bench) {
    const std::string pictures = test::buildPath("tests/bench/pictures");
    if (!std::filesystem::exists(pictures)) throw Error("install libstb-dev");
    const std::vector<std::pair<std::string, test::Command>> programs{
        {"Duktape", bench.duktape(2)},
        {"stb", {{pictures}}},
        {"nlohmann-json", {{test::buildPath("tests/bench/documents")}}},
        {python, {{python, test::sourcePath("tests/programs/languages/workload.py")}}}};
    const std::vector<Way> ways{
        {"Counts of lines", {"-q", "counts"}, 1.7},
        {"Counts of routines", {"-q", "counts", "--range", "routines"}, 1.25},
        {"The call tree", {"-q", "calls"}, 2.5}};

    std::vector<std::vector<double>> seconds;  // by program: plain, and then each way
    for (const auto& [name, program] : programs) {
        std::vector<Measurement> measurements{plain(program)};
        for (const Way& way : ways) measurements.push_back(collected(bench, program, way.options));
        seconds.push_back(interleavedMedians(3, measurements));
    }

    Figures figures;
    for (std::size_t way = 0; way < ways.size(); ++way) {
        const std::size_t mean = figures.size();
        figures.push_back({.what = ways[way].name + ", to a plain run",
                           .unit = "x",
                           .value = 1,
                           .limit = ways[way].limit});
        for (std::size_t program = 0; program < programs.size(); ++program) {
            const double ratio = seconds[program][way + 1] / seconds[program][0];
            figures[mean].value *= std::pow(ratio, 1 / static_cast<double>(programs.size()));
            figures.push_back({"  " + programs[program].first, "x", ratio});
        }
    }
    return figures;
}

Figures coverageCost(Workbench& bench) {
    const test::Scratch& scratch = bench.scratch();
    test::Command duktape = bench.duktape(0.05);
    duktape.words[0] += "-O0";
    const Measurement byPca = [&] {
        const double collecting = collected(bench, duktape, {"-q", "coverage"})();
        return collecting + plain({{test::pcaPath(), "export", bench.outputOf(bench.pca()), "--to",
                                    "lcov", "-o", scratch.path("pca.info")}})();
    };

    test::Command counting = duktape;
    counting.words[0] = test::testProgram("duktape-gcov");
    counting.environment = {{"GCOV_PREFIX", scratch.path("gcov")}, {"GCOV_PREFIX_STRIP", "99"}};
    for (const std::string notes :
         {"duktape-gcov-duktape.gcno", "duktape-gcov-duktape_shell.gcno"}) {
        scratch.write("gcov/" + notes, test::readFile(test::testProgram(notes)));
    }
    const Measurement byGcov = [&] {
        const double running = plain(counting)();
        return running + plain({{"lcov", "--capture", "--directory", scratch.path("gcov"), "-o",
                                 scratch.path("gcov.info")}})();
    };

    const test::Command idle{{python, "-c", "pass"}};
    const std::vector<double> seconds = interleavedMedians(
        5, {byPca, byGcov, collected(bench, idle, {"-q", "coverage"}), plain(idle)});
    return {{.what = "From a short Duktape run to an lcov file",
             .unit = "s",
             .value = seconds[0],
             .peers = {{"gcov", seconds[1]}},
             .sharePeer = "gcov",
             .share = 0.25},
            {.what = "Coverage of python3.11-dbg -c pass",
             .unit = "s",
             .value = seconds[2],
             .peers = {{"plain", seconds[3]}},
             .sharePeer = "plain",
             .share = 10}};
}

Figures memoryOfTheEnded(Workbench& bench) {
    const auto peakMegabytes = [&](const std::string& count) {
        const test::Command program{{test::buildPath("tests/bench/passing"), count}};
        const test::Outcome outcome =
            succeed(test::collecting(program, bench.outputOf(bench.pca()), {"-q", "counts,calls"}));
        return static_cast<double>(outcome.peakKilobytes) * 1024 / 1e6;
    };
    // Both are long enough to fill a second's batch.
    return {{.what = "Memory after 100,000 threads and processes",
             .unit = "MB",
             .value = peakMegabytes("100000"),
             .peers = {{"25,000", peakMegabytes("25000")}},
             .sharePeer = "25,000",
             .share = 1.25}};
}

}  // namespace pca::bench
