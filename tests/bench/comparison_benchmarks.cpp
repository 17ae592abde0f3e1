// What comparing and exporting a large datafile cost, beside a plain report of it.
#include "tests/bench/benchmarks.h"
#include "tests/bench/many_events.h"
#include "tests/bench/timing.h"
#include "tests/support/paths.h"

namespace pca::bench {

Figures comparingAndExporting(Workbench& bench) {
    const std::string base = bench.scratch().path("base.pca");
    const std::string next = bench.scratch().path("new.pca");
    writeManyEvents(base, "cpu");
    writeManyEvents(next, "cpu");

    Figures figures;
    double mostKilobytes = 0;
    const auto timeOf = [&](test::Words words) -> Measurement {
        words.insert(words.begin(), test::pcaPath());
        return [&mostKilobytes, words] {
            const test::Outcome outcome = succeed({words});
            mostKilobytes = std::max(mostKilobytes, static_cast<double>(outcome.peakKilobytes));
            return outcome.cpuSeconds;
        };
    };
    const auto add = [&](const std::string& what, const test::Words& words, const char* plain,
                         double times) {
        const std::vector<double> seconds =
            interleavedMedians(3, {timeOf(words), timeOf({plain, next})});
        const std::string peer = std::string("pca ") + plain;
        figures.push_back({what, "s", seconds[0], {{peer, seconds[1]}}, {}, peer, times});
    };
    add("Comparing two runs of 10 million samples", {"diff", base, next}, "report", 3);
    add("  their trees of 100,000 stacks", {"diff", base, next, "--tree"}, "tree", 4);
    for (const std::string format : {"folded", "pprof", "callgrind"})
        add("Exporting one as " + format, {"export", next, "--to", format, "-o", "/dev/null"},
            "report", 4);
    add("  100,000 of its samples as chrome",
        {"export", next, "--to", "chrome", "--where", "time<100", "-o", "/dev/null"}, "report", 4);
    figures.push_back({"Most memory for any of these", "MB", mostKilobytes / 1024, {}, 1024});
    return figures;
}

}  // namespace pca::bench
