// Whether importing keeps in proportion to the file, and how it compares with printing a trace.
#include <fmt/core.h>

#include "tests/bench/benchmarks.h"
#include "tests/bench/timing.h"
#include "tests/support/made_cube.h"
#include "tests/support/paths.h"

namespace pca::bench {
namespace {

// Twenty events, of two ranks that compute and exchange a message.
std::string exchange() {
    std::string script;
    for (const int rank : {0, 1}) {
        script += fmt::format(
            "{0} 1 enter step\n{0} 3 enter relax\n{0} 20 leave relax\n"
            "{0} 22 enter MPI_Send\n{0} 22 send {1} 0 1 512\n{0} 24 leave MPI_Send\n"
            "{0} 25 enter MPI_Recv\n{0} 29 recv {1} 0 1 512\n{0} 29 leave MPI_Recv\n"
            "{0} 31 leave step\n",
            rank, 1 - rank);
    }
    return script;
}

std::string traceOf(Workbench& bench, int events) {
    const std::string directory = bench.scratch().path(fmt::format("trace{}", events));
    succeed({.words = {test::buildPath("write-trace"), directory, "2", std::to_string(events / 20)},
             .input = exchange()});
    return directory + "/traces.otf2";
}

// `time` starts it afresh, as a child of this process would count our memory as its own.
double kilobytesOf(const test::Command& command, Workbench& bench) {
    const std::string figure = bench.scratch().path("kilobytes");
    succeed(test::launched(command, {"time", "-f", "%M", "-o", figure}));
    return std::stod(test::readFile(figure));
}

test::Command importing(const std::string& path) {
    return {.words = {test::pcaPath(), "import", path, "-o", path + ".pca"}};
}

Measurement timeOf(const test::Command& command) {
    return [command] { return succeed(command).cpuSeconds; };
}

// The second file is four times the first.
Figures growth(const std::string& kind, const std::string& small, const std::string& large,
               Workbench& bench) {
    constexpr double limit = 5;
    const std::vector<double> times =
        interleavedMedians(5, {timeOf(importing(small)), timeOf(importing(large))});
    return {{"Import time, 4 times the " + kind, "times", times[1] / times[0], {}, limit},
            {"Import memory, 4 times the " + kind,
             "times",
             kilobytesOf(importing(large), bench) / kilobytesOf(importing(small), bench),
             {},
             limit}};
}

}  // namespace

Figures importCost(Workbench& bench) {
    const auto profileOf = [&](int nodes, int ranks) {
        return bench.scratch().write(fmt::format("{}.cubex", nodes),
                                     test::randomCube(1, nodes, ranks, 4).bytes({}));
    };
    Figures figures = growth("profile", profileOf(2000, 64), profileOf(4000, 128), bench);
    const std::string million = traceOf(bench, 1'000'000);
    for (const Figure& figure : growth("trace", million, traceOf(bench, 4'000'000), bench))
        figures.push_back(figure);
    const std::vector<double> times = interleavedMedians(
        3, {timeOf(importing(million)),
            timeOf({.words = {"sh", "-c", "exec otf2-print \"$0\" >/dev/null", million}})});
    figures.push_back({"Import of a million OTF2 events",
                       "s",
                       times[0],
                       {{"otf2-print", times[1]}},
                       {},
                       "otf2-print",
                       0.5});
    return figures;
}

}  // namespace pca::bench
