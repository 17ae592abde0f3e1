// What it costs to sample one process.
#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <sstream>

#include "tests/bench/benchmarks.h"
#include "tests/bench/timing.h"
#include "tests/support/paths.h"

namespace pca::bench {
namespace {

constexpr double standardRun = 2.6;  // seconds

// The last line of bash's `times` is its children's, such as "0m2.612s 0m0.004s".
double secondsOfProgram(const test::Outcome& outcome) {
    std::istringstream line(
        outcome.output.substr(outcome.output.rfind('\n', outcome.output.size() - 2)));
    double total = 0;
    int minutes = 0;
    char unit = 0;
    for (double seconds = 0; line >> minutes >> unit >> seconds >> unit;)
        total += 60 * minutes + seconds;
    return total;
}

// The programs print how long their work took, so the time of that, noise and all, drops out.
Figure addedMilliseconds(const Workbench& bench, const std::string& what,
                         const test::Command& program, int repeats) {
    const auto outsideWork = [](const test::Command& command) {
        const test::Outcome outcome = succeed(command);
        return outcome.wallSeconds * 1000 - std::stod(outcome.output);
    };
    std::vector<Measurement> measurements;
    for (const Profiler& profiler : bench.profilers()) {
        measurements.emplace_back([&] { return outsideWork(bench.recording(profiler, program)); });
    }
    measurements.emplace_back([&] { return outsideWork(program); });
    std::vector<double> medians = interleavedMedians(repeats, measurements);
    for (double& value : medians) value -= medians.back();

    Figure figure = bench.compared("Start and finish, " + what, "ms", medians);
    figure.limit = 40;
    return figure;
}

test::Command timedDuktape(Workbench& bench, double seconds) {
    return test::launched(bench.duktape(seconds), {"bash", "-c", "\"$@\" && LC_ALL=C times", "-"});
}

// Here and below, a run without work shows what starting and finishing take, to leave that out.
Figures costInProgram(Workbench& bench) {
    const auto sideBySide = [&](double seconds) {
        const test::Command program = timedDuktape(bench, seconds);
        std::vector<test::Command> commands;
        for (const Profiler& profiler : bench.profilers()) {
            commands.push_back(bench.recording(profiler, program));
        }
        commands.insert(commands.end(), 2, program);  // a control, and the base
        return succeedSideBySide(commands);
    };

    const std::size_t base = bench.profilers().size() + 1;
    std::vector<std::vector<double>> percentages(base);
    for (int repeat = 0; repeat < 5; ++repeat) {
        const std::vector<test::Outcome> empty = sideBySide(0);
        const std::vector<test::Outcome> full = sideBySide(standardRun);
        const auto work = [&](std::size_t i) {
            return secondsOfProgram(full[i]) - secondsOfProgram(empty[i]);
        };
        for (std::size_t i = 0; i < base; ++i) {
            percentages[i].push_back(100 * (work(i) / work(base) - 1));
        }
    }
    std::vector<double> medians(base);
    std::ranges::transform(percentages, medians.begin(), median);
    Figure figure = bench.compared("Sampling: Duktape's added processor time", "%", medians);
    figure.limit = 1;
    return {figure, {"  a second plain run's, as a control", "%", medians.back()}};
}

// Not side by side: what a profiler does by the clock would grow with the longer run.
Figure costBesideProgram(Workbench& bench) {
    const auto beside = [](const test::Outcome& outcome) {
        return outcome.cpuSeconds - secondsOfProgram(outcome);
    };
    std::vector<Measurement> measurements;
    for (const Profiler& profiler : bench.profilers()) {
        measurements.emplace_back([&] {
            const auto empty = succeed(bench.recording(profiler, timedDuktape(bench, 0)));
            const auto full = succeed(bench.recording(profiler, timedDuktape(bench, standardRun)));
            return 100 * (beside(full) - beside(empty)) / secondsOfProgram(full);
        });
    }
    return bench.compared("Sampling: the profiler's own processes", "%",
                          interleavedMedians(3, measurements));
}

}  // namespace

Figures samplingCost(Workbench& bench) {
    Figures figures = costInProgram(bench);
    figures.push_back(costBesideProgram(bench));
    return figures;
}

Figures startAndFinish(Workbench& bench) {
    const test::Command python{{"python3.11-dbg", "-c", R"(
import time
start = time.perf_counter()
import argparse, json, re
json.loads(json.dumps([re.sub('1+', '-', str(n ** 3)) for n in range(50000)]))
print(1000 * (time.perf_counter() - start))
)"}};
    Figures figures{addedMilliseconds(bench, "2.6 s of Duktape", bench.duktape(standardRun), 3),
                    addedMilliseconds(bench, "0.2 s of Duktape", bench.duktape(0.2), 7)};
    if (test::run(python).exitCode != 0) {
        fmt::print(stderr, "python3.11-dbg is left out; install it\n");
        return figures;
    }
    figures.push_back(addedMilliseconds(bench, "a short python3.11-dbg", python, 7));
    return figures;
}

Figures firstReport(Workbench& bench) {
    const test::Command program = bench.duktape(standardRun);
    std::vector<double> kilobytes;
    std::vector<Measurement> reports;
    for (const Profiler& profiler : bench.profilers()) {
        succeed(bench.recording(profiler, program));
        kilobytes.push_back(
            static_cast<double>(std::filesystem::file_size(bench.outputOf(profiler))) / 1000);
        reports.emplace_back(
            [&] { return succeed(bench.reporting(profiler, program)).wallSeconds * 1000; });
    }
    Figure time = bench.compared("First report", "ms", interleavedMedians(3, reports));
    time.sharePeer = "perf";
    time.share = 0.25;
    Figure size = bench.compared("Datafile", "KB", kilobytes);
    size.sharePeer = "gperftools";
    size.share = 0.5;
    return {time, size};
}

// The programs are smaller than the collector, so the largest process is the collector.
Figures peakMemory(Workbench& bench) {
    const auto peak = [&](const std::string& what, const test::Command& program) {
        const test::Outcome outcome = succeed(bench.recording(bench.pca(), program));
        return Figure{.what = "Collector's memory, " + what,
                      .unit = "MB",
                      .value = static_cast<double>(outcome.peakKilobytes) * 1024 / 1e6,
                      .limit = 100};
    };
    const std::string wandering = test::buildPath("tests/bench/wandering");
    return {peak("Duktape", bench.duktape(standardRun)),
            peak("10 s of ever new stacks", {{wandering, "10"}}),
            peak("40 s of ever new stacks", {{wandering, "40"}})};
}

}  // namespace pca::bench
