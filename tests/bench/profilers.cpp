#include "tests/bench/profilers.h"

#include <fmt/core.h>

#include <cmath>
#include <cstdlib>
#include <filesystem>

#include "common/base/error.h"
#include "tests/bench/timing.h"
#include "tests/support/paths.h"

namespace pca::bench {
namespace {

using test::Words;
using Path = const std::string&;

std::vector<Profiler> allProfilers() {
    return {
        {"pca", "",
         [](Path output) {
             return Words{test::pcaPath(), "collect", "--interval", "4", "-o", output, "--"};
         },
         [](Path output, Path /*program*/) {
             return Words{test::pcaPath(), "report", output};
         }},
        {"perf", "linux-perf",
         [](Path output) {
             return Words{"perf", "record",       "-e",    "cpu-clock", "-F",   "250",
                          "-q",   "--call-graph", "dwarf", "-o",        output, "--"};
         },
         [](Path output, Path /*program*/) {
             return Words{"perf", "report", "--stdio", "-i", output};
         }},
        {"gperftools", "google-perftools",
         [](Path output) {
             return Words{"env", "LD_PRELOAD=libprofiler.so.0", "CPUPROFILE_FREQUENCY=250",
                          "CPUPROFILE=" + output};
         },
         [](Path output, Path program) {
             return Words{"google-pprof", "--text", program, output};
         }},
    };
}

}  // namespace

Workbench::Workbench() {
    // Caches start empty and end with the run, and perf fetches nothing.
    // The scratch directory itself may be another user's, and PCA would keep no cache there.
    std::filesystem::create_directory(scratch_.path("home"));
    setenv("HOME", scratch_.path("home").c_str(), 1);
    unsetenv("XDG_CACHE_HOME");
    unsetenv("DEBUGINFOD_URLS");

    const test::Command trial{{"/bin/true"}};
    for (const Profiler& profiler : allProfilers()) {
        try {
            succeed(recording(profiler, trial));
            succeed(reporting(profiler, trial));
            profilers_.push_back(profiler);
        } catch (const Error& failure) {
            if (profilers_.empty()) throw;
            complaints_.push_back(fmt::format("{} is left out; is {} installed, and allowed? {}",
                                              profiler.name, profiler.package, failure.what()));
        }
    }
}

Figure Workbench::compared(const std::string& what, const std::string& unit,
                           const std::vector<double>& values) const {
    Figure figure{what, unit, values.front()};
    for (std::size_t i = 1; i < profilers_.size(); ++i) {
        figure.peers.push_back({profilers_[i].name, values[i]});
    }
    return figure;
}

test::Command Workbench::recording(const Profiler& profiler, const test::Command& program) const {
    std::filesystem::remove(outputOf(profiler));
    return test::launched(program, profiler.recorder(outputOf(profiler)));
}

test::Command Workbench::reporting(const Profiler& profiler, const test::Command& program) const {
    return {profiler.reporter(outputOf(profiler), program.words.front())};
}

test::Command Workbench::duktapeFor(long rounds) const {
    const std::string program = test::testProgram("duktape");
    if (!std::filesystem::exists(program)) throw Error("install duktape-dev");
    const std::string workload = test::readFile(test::sourcePath("tests/bench/workload.js"));
    return {{program, scratch_.write(fmt::format("{}.js", rounds),
                                     fmt::format("var rounds = {};\n{}", rounds, workload))}};
}

test::Command Workbench::duktape(double seconds) {
    if (secondsForRound_ == 0) {
        constexpr long rounds = 30;
        const Measurement trial = [&] { return succeed(duktapeFor(rounds)).cpuSeconds / rounds; };
        secondsForRound_ = interleavedMedians(3, {trial}).front();
    }
    return duktapeFor(std::lround(seconds / secondsForRound_));
}

}  // namespace pca::bench
