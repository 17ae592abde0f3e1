// How long the Collector's user waits. Each figure runs from the cause to the moment at which the
// window says that it shows the effect, so it includes xdotool's start and the asking.
#include <chrono>

#include "tests/bench/benchmarks.h"
#include "tests/bench/timing.h"
#include "tests/support/skip.h"
#include "tests/window/driver.h"

namespace pca::bench {
namespace {

using Clock = std::chrono::steady_clock;

double secondsSince(Clock::time_point start) {
    return std::chrono::duration<double>(Clock::now() - start).count();
}

}  // namespace

Figures collectorWindow(Workbench& /*bench*/) {
    const std::string python = test::requireTool("python3.11-dbg");
    const test::Desktop desktop;
    std::vector<double> up, tree, list, key;
    for (int repeat = 0; repeat < 5; ++repeat) {
        Clock::time_point start = Clock::now();
        const test::RunningWindow window(desktop, "pca-collector", {"--", python});
        up.push_back(secondsSince(start));

        window.chooseItem("optionsMenu", "countingRangeItem");
        const auto secondsToOpen = [&](const std::string& name) {
            const test::ShownWidget button = window.await(name);
            start = Clock::now();
            window.click(button);
            window.awaitText("candidatesHeading", "Routines (");
            return secondsSince(start);
        };
        tree.push_back(secondsToOpen("byModule"));
        window.dismiss("moduleTreeDialog", "Cancel");
        list.push_back(secondsToOpen("byRoutine"));

        // The worst case: most routines stay, and have to be sorted.
        window.chooseOption("routineOrder", "name");
        window.fill("pickSearch", "");
        start = Clock::now();
        desktop.xdotool({"key", "--delay", "0", "e"});
        window.awaitText("candidatesHeading", " of ");
        key.push_back(secondsSince(start));
    }
    const auto figure = [](const char* what, const std::vector<double>& seconds, double limit) {
        return Figure{.what = what, .unit = "s", .value = median(seconds), .limit = limit};
    };
    return {figure("The Collector's window is up", up, 0.3),
            figure("Specific Elements of python3.11-dbg, a tree", tree, 0.5),
            figure("  a list", list, 0.5), figure("  narrowed by a key", key, 0.1)};
}

}  // namespace pca::bench
