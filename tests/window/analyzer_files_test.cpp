// The Analyzer and its datafiles: opening, following, editing, merging and saving.
#include <cppunit/extensions/HelperMacros.h>

#include <filesystem>

#include "tests/support/assertions.h"
#include "tests/window/analyzer_checks.h"
#include "tests/window/solver_run.h"

namespace pca::test {

class AnalyzerFilesTest : public CppUnit::TestFixture {
    CPPUNIT_TEST_SUITE(AnalyzerFilesTest);
    CPPUNIT_TEST(runsAppearAndAreChosenRenamedAndRemoved);
    CPPUNIT_TEST(mergesSavesAndExports);
    CPPUNIT_TEST(saysWhatIsMissing);
    CPPUNIT_TEST_SUITE_END();

    void runsAppearAndAreChosenRenamedAndRemoved() {
        const Desktop desktop;
        const RunningWindow window(desktop, "pca-analyzer", {addSolverRun(desktop.home(), "old")});
        window.awaitText("runs.OptionButton", "1: old");
        addSolverRun(desktop.home(), "new", 2);
        window.awaitText("chartTitle", ": 21.2");
        window.chooseOption("runs", "all");
        window.awaitText("chartTitle", ": 31.8");
        assertAgreesWithCommand(desktop, window);

        window.chooseOption("runs", "more");
        window.click(window.awaitText("allRuns.row", "old"));
        window.fill("newRunName", "first");
        window.click("renameRun");
        window.awaitText("allRuns.row", "first");
        window.click("runsDialog.Apply");
        window.awaitText("chartTitle", ": 10.6");
        window.click("removeRuns");
        window.awaitText("removeRunsDialog.Message", "first");
        window.dismiss("removeRunsDialog", "OK");
        window.awaitText("chartTitle", ": 21.2");
        assertLacks(outputOfShell(desktop, "pca runs solver.pca"), "first");
    }

    void mergesSavesAndExports() {
        const Desktop desktop;
        const Scratch& home = desktop.home();
        std::filesystem::rename(addSolverRun(home, "other", 2), home.path("other.pca"));
        addSolverRun(home, "");
        const RunningWindow window(desktop, "pca-analyzer", {"solver.pca"});
        window.selectedRow("chart");
        window.chooseItem("analyzerFileMenu", "addItem");
        giveFile(window, "addDialog", "other.pca");
        window.awaitText("chartTitle", ": 31.8");
        window.chooseItem("analyzerFileMenu", "mergeItem");
        window.dismiss("mergeDialog", "OK");
        window.awaitText("latestDeed", "Added 2 runs to merged.pca");
        window.awaitText("chartTitle", ": 21.2");

        const auto save = [&](const std::string& menu, const std::string& item, const char* name) {
            window.click("analyzerFileMenu");
            window.chooseItem(menu + "Menu", item);
            giveFile(window, menu + "Dialog", name);
            window.awaitText("latestDeed", std::string("Saved ") + name);
            return readFile(home.path(name));
        };
        showChart(window, "table");
        CPPUNIT_ASSERT_EQUAL(outputOfShell(desktop, "pca report merged.pca --format csv"),
                             save("saveChart", "save_csv", "a.csv"));
        CPPUNIT_ASSERT_EQUAL(outputOfShell(desktop, "pca export merged.pca --to folded"),
                             save("export", "export_folded", "a.folded"));
        showChart(window, "flame");
        CPPUNIT_ASSERT_EQUAL(outputOfShell(desktop, window.text("command") + " && cat flame.svg"),
                             save("saveChart", "save_svg", "a.svg"));

        // Nobody reads this pipe, so the work never ends.
        outputOfShell(desktop, "mkfifo pipe");
        window.click("analyzerFileMenu");
        window.chooseItem("exportMenu", "export_folded");
        window.fill("exportDialog.Text", "pipe");
        window.click("exportDialog.OK");
        window.dismiss("replaceDialog", "OK");
        window.awaitText("workActivity", "Exporting pipe");
        window.click("histogram");
        awaitSelected(window, "relax");
        window.click("cancelWork");
        awaitCommand(window, "pca report");
    }

    void saysWhatIsMissing() {
        const Desktop desktop;
        const Scratch& home = desktop.home();
        const std::string whole = readFile(addSolverRun(home, "killed", 1, false));
        home.write("cut.pca", whole.substr(0, whole.size() - 9));
        home.write("empty.pca", "");
        {
            const RunningWindow window(desktop, "pca-analyzer", {"solver.c"});
            window.awaitText("warningDialog.Message", "solver.c");
            window.dismiss("warningDialog", "OK");
            window.awaitText("chart.row", "with the Collector");
            CPPUNIT_ASSERT(!window.await("question").isSensitive());

            const auto open = [&](const std::string& name) {
                window.chooseItem("analyzerFileMenu", "openItem");
                giveFile(window, "openDialog", name);
            };
            open("empty.pca");
            window.awaitText("chart.row", "no run");
            open("cut.pca");
            window.awaitText("chartWarnings", "cut.pca");
            open("solver.pca");
            window.awaitText("chart.row", "relax");
            window.awaitText("chartWarnings", "run 1 is partial");
            window.chooseOption("question", "run-most");
            awaitCommand(window, "pca collect -q counts -o ");
            window.click("collectLacking");
            const Driver collector(desktop, "PCA Collector");
            collector.awaitText("command", "-q counts");
            desktop.close(collector.window());
        }
        const RunningWindow window(desktop, "pca-analyzer");
        window.awaitText("chart.row", "empty.pca");
        awaitSelected(window, "solver.pca");
        desktop.press("Return");
        window.awaitText("chart.row", "relax");
        std::filesystem::remove(home.path("solver.pca"));
        window.awaitText("chartWarnings", "No such file");
        window.awaitText("chart.row", "relax");
    }
};

CPPUNIT_TEST_SUITE_REGISTRATION(AnalyzerFilesTest);

}  // namespace pca::test
