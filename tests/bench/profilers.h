// PCA and its peers, each set to sample whole stacks every 4 ms, and the programs that they
// measure.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "tests/bench/figure.h"
#include "tests/support/command.h"
#include "tests/support/scratch.h"

namespace pca::bench {

struct Profiler {
    std::string name;
    std::string package;  // Debian's
    std::function<test::Words(const std::string& output)> recorder;
    std::function<test::Words(const std::string& output, const std::string& program)> reporter;
};

// What all benchmarks share.
class Workbench {
public:
    Workbench();

    // PCA, and then those of its peers that work here.
    const std::vector<Profiler>& profilers() const { return profilers_; }
    const Profiler& pca() const { return profilers_.front(); }
    const std::vector<std::string>& complaints() const { return complaints_; }

    // `values` begins with one for each profiler.
    Figure compared(const std::string& what, const std::string& unit,
                    const std::vector<double>& values) const;

    // Removes the profiler's last output, so that every run is a first one.
    test::Command recording(const Profiler& profiler, const test::Command& program) const;
    test::Command reporting(const Profiler& profiler, const test::Command& program) const;
    std::string outputOf(const Profiler& profiler) const { return scratch_.path(profiler.name); }

    // Runs for about that long, and prints for how many milliseconds it really did.
    test::Command duktape(double seconds);

    const test::Scratch& scratch() const { return scratch_; }

private:
    test::Command duktapeFor(long rounds) const;

    test::Scratch scratch_;
    std::vector<Profiler> profilers_;
    std::vector<std::string> complaints_;
    double secondsForRound_ = 0;
};

}  // namespace pca::bench
