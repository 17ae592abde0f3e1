#include "tests/bench/timing.h"

#include <sched.h>

#include <algorithm>
#include <list>

#include "common/base/error.h"

namespace pca::bench {
namespace {

test::Outcome requireSuccess(const test::Command& command, test::Outcome outcome) {
    if (outcome.exitCode != 0) throw Error(command.words.front() + ": " + outcome.describe());
    return outcome;
}

}  // namespace

test::Outcome succeed(const test::Command& command) {
    return requireSuccess(command, test::run(command));
}

std::vector<test::Outcome> succeedSideBySide(const std::vector<test::Command>& commands) {
    const test::Words pinned{"taskset", "--cpu-list", std::to_string(sched_getcpu())};
    std::list<test::Process> processes;
    for (const test::Command& command : commands) {
        processes.emplace_back(test::launched(command, pinned));
    }
    std::vector<test::Outcome> outcomes;
    for (test::Process& process : processes) {
        outcomes.push_back(requireSuccess(commands[outcomes.size()], process.wait()));
    }
    return outcomes;
}

double median(std::vector<double> values) {
    std::ranges::sort(values);
    return (values[(values.size() - 1) / 2] + values[values.size() / 2]) / 2;
}

std::vector<double> interleavedMedians(int repeats, const std::vector<Measurement>& measurements) {
    std::vector<std::vector<double>> results(measurements.size());
    for (int repeat = 0; repeat < repeats; ++repeat) {
        for (std::size_t i = 0; i < measurements.size(); ++i)
            results[i].push_back(measurements[i]());
    }
    std::vector<double> medians(results.size());
    std::ranges::transform(results, medians.begin(), median);
    return medians;
}

}  // namespace pca::bench
