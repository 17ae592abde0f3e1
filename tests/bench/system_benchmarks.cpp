// What it costs to record every system call and page fault, and to read ten million of them.
#include <fmt/core.h>

#include <algorithm>
#include <filesystem>

#include "common/base/error.h"
#include "tests/bench/benchmarks.h"
#include "tests/bench/timing.h"
#include "tests/support/paths.h"

namespace pca::bench {
namespace {

using test::Words;

struct Recorder {
    std::string name;
    Words words;  // before the program's
    long count;   // as many as it takes about a second for
};

std::string outputOf(const Workbench& bench) {
    return bench.scratch().path("recorded");
}

Words collect(const Workbench& bench, const std::string& query) {
    return {test::pcaPath(), "collect", "-q", query, "-o", outputOf(bench), "--"};
}

test::Outcome record(const Workbench& bench, const Words& recorder, const std::string& work,
                     long count) {
    std::filesystem::remove(outputOf(bench));
    return succeed(test::launched(
        {{test::buildPath("tests/bench/calling"), work, std::to_string(count)}}, recorder));
}

// Nanoseconds that each recorder adds to one piece of work, in the program and in itself. A run
// without work gives what it takes to start and finish. Peers that do not work here are dropped.
std::vector<Peer> addedCosts(const Workbench& bench, const std::string& work,
                             std::vector<Recorder> recorders) {
    std::erase_if(recorders, [&](const Recorder& recorder) {
        try {
            record(bench, recorder.words, work, 0);
            return false;
        } catch (const Error& failure) {
            if (recorder.words.front() == test::pcaPath()) throw;
            fmt::print(stderr, "{} is left out: {}\n", recorder.name, failure.what());
            return true;
        }
    });
    recorders.push_back({"plain", {}, recorders.front().count});
    std::vector<Measurement> measurements;
    for (const Recorder& recorder : recorders) {
        measurements.emplace_back([&] {
            return (record(bench, recorder.words, work, recorder.count).cpuSeconds -
                    record(bench, recorder.words, work, 0).cpuSeconds) *
                   1e9 / static_cast<double>(recorder.count);
        });
    }
    const std::vector<double> medians = interleavedMedians(5, measurements);
    std::vector<Peer> costs;
    for (std::size_t i = 0; i + 1 < recorders.size(); ++i)
        costs.push_back({recorders[i].name, medians[i] - medians.back()});
    return costs;
}

}  // namespace

// perf trace gets a buffer that holds all its calls. With its usual one it keeps one in 200.
Figures systemCallCost(Workbench& bench) {
    const std::string output = outputOf(bench);
    const std::vector<Peer> costs =
        addedCosts(bench, "writes",
                   {{"services", collect(bench, "services"), 3'000'000},
                    {"io", collect(bench, "io"), 3'000'000},
                    {"perf trace",
                     {"perf", "trace", "-m", "256M", "--call-graph", "dwarf", "-o", output, "--"},
                     10'000},
                    {"strace -c", {"strace", "-c", "-o", output}, 50'000}});
    const std::vector<Peer> peers(costs.begin() + 2, costs.end());
    const std::string better =
        peers.empty() ? "a peer" : std::ranges::min(peers, {}, &Peer::value).name;
    return {{"Added to a system call by services", "ns", costs[0].value, {}, 250},
            {"  beside its peers", "ns", costs[0].value, peers, {}, better, 0.125},
            {"Added to a system call by io", "ns", costs[1].value, {}, 500},
            {"  beside its peers", "ns", costs[1].value, peers, {}, better, 0.25}};
}

// perf loses faults at this rate, so its figure is less than a whole record would cost.
Figures faultCost(Workbench& bench) {
    const std::vector<Peer> costs =
        addedCosts(bench, "faults",
                   {{"faults", collect(bench, "faults"), 100'000},
                    {"perf",
                     {"perf", "record", "-q", "-e", "page-faults", "-c", "1", "-d", "--call-graph",
                      "dwarf", "-o", outputOf(bench), "--"},
                     100'000}});
    return {{"Added to a page fault",
             "ns",
             costs[0].value,
             {costs.begin() + 1, costs.end()},
             {},
             "perf",
             1}};
}

Figures manyCalls(Workbench& bench) {
    constexpr long count = 10'000'000;
    Figures figures;
    for (const std::string query : {"services", "io"}) {
        const auto megabytesFor = [&](long calls) {
            return static_cast<double>(
                       record(bench, collect(bench, query), "writes", calls).peakKilobytes) /
                   1024;
        };
        const double forOneMillion = megabytesFor(count / 10);
        figures.push_back({"Collector's memory, 10 million calls, " + query,
                           "MB",
                           megabytesFor(count),
                           {{"1 million", forOneMillion}},
                           {},
                           "1 million",
                           1.1});
        figures.push_back({"  each on disk",
                           "B",
                           static_cast<double>(std::filesystem::file_size(outputOf(bench))) / count,
                           {},
                           6});
        const Measurement report = [&] {
            return succeed({{test::pcaPath(), "report", outputOf(bench)}}).wallSeconds;
        };
        figures.push_back({"  their report", "s", interleavedMedians(3, {report}).front(), {}, 1});
    }
    const test::Outcome list = succeed({{"sh", "-c", R"("$0" list "$1" --format csv >/dev/null)",
                                         test::pcaPath(), outputOf(bench)}});
    figures.push_back({"  their list as CSV", "s", list.wallSeconds});
    figures.push_back({"  its memory", "MB", static_cast<double>(list.peakKilobytes) / 1024});
    return figures;
}

}  // namespace pca::bench
