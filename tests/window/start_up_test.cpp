// Both windows where things are not as usual: no display, other displays, an installed tree.
#include <cppunit/extensions/HelperMacros.h>

#include <filesystem>

#include "tests/support/assertions.h"
#include "tests/support/paths.h"
#include "tests/window/collector_tour.h"
#include "tests/window/counted_run.h"
#include "tests/window/solver_run.h"
#include "tests/window/tidiness.h"

namespace pca::test {
namespace {

// As far as the window manager lets it.
void shrink(const Desktop& desktop, const Driver& window, const std::string& name) {
    const int before = window.await(name).height;
    desktop.xdotool({"windowsize", std::to_string(window.window()), "100", "100"});
    window.await(name, [&](const ShownWidget& widget) { return widget.height < before; });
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
            buildTally(desktop);
            addTallyRun(desktop);
            const RunningWindow collector(desktop, "pca-collector", {"--", "./tally"});
            assertTidy(collector, "collectorWindow");
            if (server[2] != "1024x768x24") {  // which HelpWindowTest's tour has
                tourCollector(collector, [&](auto& dialog) { assertTidy(collector, dialog); });
            }
            shrink(desktop, collector, "collectorWindow");
            assertTidy(collector, "collectorWindow");
            const RunningWindow analyzer(desktop, "pca-analyzer",
                                         {addSolverRun(desktop.home(), std::string(200, 'W'))});
            analyzer.awaitText("chart.row", "relax");
            assertTidy(analyzer, "analyzerWindow");
            shrink(desktop, analyzer, "analyzerWindow");
            assertTidy(analyzer, "analyzerWindow");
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

        for (const char* file : {"applications/pca-collector.desktop", "X11/app-defaults/Pca",
                                 "icons/hicolor/scalable/apps/pca-analyzer.svg"}) {
            CPPUNIT_ASSERT_MESSAGE(file,
                                   std::filesystem::exists(home.path("new place/share/") + file));
        }
        assertContains(readFile(home.path("new place/share/man/man1/pca-collector.1")),
                       "Start Collection");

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
