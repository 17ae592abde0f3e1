// Both windows where things are not as usual: no display, other displays, an installed tree.
#include <cppunit/extensions/HelperMacros.h>

#include <algorithm>
#include <filesystem>

#include "tests/support/assertions.h"
#include "tests/support/paths.h"
#include "tests/window/driver.h"
#include "tests/window/solver_run.h"

namespace pca::test {
namespace {

// Buttons, fields and charts lie inside the window, and apart from each other.
void assertTidy(const Driver& window) {
    std::vector<ShownWidget> controls = window.widgets();
    const ShownWidget frame = controls.front();
    std::erase_if(controls, [](const ShownWidget& widget) {
        return !widget.isViewable() ||
               (widget.kind.find("Button") == std::string::npos &&
                !widget.kind.starts_with("XmText") && widget.kind != "XmDrawingArea");
    });
    CPPUNIT_ASSERT(controls.size() > 15);
    const auto shared = [](const ShownWidget& a, const ShownWidget& b) {
        return std::max(0, std::min(a.x + a.width, b.x + b.width) - std::max(a.x, b.x)) *
               std::max(0, std::min(a.y + a.height, b.y + b.height) - std::max(a.y, b.y));
    };
    for (const ShownWidget& one : controls) {
        CPPUNIT_ASSERT_MESSAGE(one.path + " is crushed", one.width > 10 && one.height > 10);
        CPPUNIT_ASSERT_EQUAL_MESSAGE(one.path + " sticks out", shared(one, one),
                                     shared(one, frame));
        for (const ShownWidget& other : controls) {
            CPPUNIT_ASSERT_MESSAGE(one.path + " overlaps " + other.path,
                                   &one == &other || shared(one, other) == 0);
        }
    }
}

}  // namespace

class StartUpTest : public CppUnit::TestFixture {
    CPPUNIT_TEST_SUITE(StartUpTest);
    CPPUNIT_TEST(withoutDisplayNamesTheCommand);
    CPPUNIT_TEST(layoutHoldsOnEveryDisplay);
    CPPUNIT_TEST(installedTreeCanBeMoved);
    CPPUNIT_TEST_SUITE_END();

    void withoutDisplayNamesTheCommand() {
        for (const auto& [program, instead] :
             {std::pair{"pca-collector", "pca collect"}, {"pca-analyzer", "pca report"}}) {
            const Words words{"env", "-u", "DISPLAY", buildPath(program)};
            const Outcome outcome = run({.words = words});
            assertStatus(1, outcome);
            assertContains(outcome.errors, "no display");
            assertContains(outcome.errors, instead);
            assertContains(outputOf({.words = {"env", "-u", "DISPLAY", words.back(), "--help"}}),
                           "Usage:");
        }
    }

    void layoutHoldsOnEveryDisplay() {
        for (const Words& server :
             {Words{"-screen", "0", "1024x768x24", "-dpi", "96"},
              Words{"-screen", "0", "2560x1600x24", "-dpi", "192"},
              Words{"-screen", "0", "1024x768x8", "-dpi", "96", "-extension", "RENDER"}}) {
            const Desktop desktop(server);
            const RunningWindow collector(desktop, "pca-collector");
            assertTidy(collector);
            const RunningWindow analyzer(desktop, "pca-analyzer",
                                         {addSolverRun(desktop.home(), std::string(200, 'W'))});
            analyzer.awaitText("chart.row", "relax");
            assertTidy(analyzer);
            CPPUNIT_ASSERT_EQUAL(std::string(), collector.errors() + analyzer.errors());
        }
    }

    void installedTreeCanBeMoved() {
        const Desktop desktop;
        const Scratch& home = desktop.home();
        outputOf({.words = {"make", "-C", buildPath(""), "install", "prefix=" + home.path("old")},
                  .environment = {{"MAKEFLAGS", ""}},
                  .timeout = std::chrono::minutes(20)});
        std::filesystem::rename(home.path("old"), home.path("new place"));
        std::filesystem::create_symlink(home.path("new place/bin/pca-collector"),
                                        home.path("link"));

        const Process process(desktop.command({home.path("link"), "--", "true"}));
        const Driver collector(desktop, "PCA Collector");
        collector.click("start");
        collector.click("analyze");
        const Driver analyzer(desktop, "PCA Analyzer");
        analyzer.awaitText("chartTitle", "Elapsed time");
        analyzer.chooseItem("helpMenu", "glossaryItem");
        analyzer.awaitText("helpText", "bottleneck");
    }
};

CPPUNIT_TEST_SUITE_REGISTRATION(StartUpTest);

}  // namespace pca::test
