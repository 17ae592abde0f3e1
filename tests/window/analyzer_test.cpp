#include <cppunit/extensions/HelperMacros.h>

#include <algorithm>

#include "common/catalog/queries.h"
#include "common/catalog/questions.h"
#include "common/help/plain_text.h"
#include "tests/support/assertions.h"
#include "tests/support/made_run.h"
#include "tests/support/paths.h"
#include "tests/window/counted_run.h"
#include "tests/window/driver.h"
#include "tests/window/solver_run.h"

namespace pca::test {
namespace {

// The command at the foot of the window must print the title and the rows that the window shows.
void assertAgreesWithCommand(const Desktop& desktop, const Driver& window) {
    Command command = desktop.command({"bash", "-c", window.text("command") + " --min 0"});
    command.environment["PATH"] = buildPath("") + ":/usr/bin:/bin";
    command.environment["COLUMNS"] = "200";
    const Words lines = split(outputOf(command), '\n');
    CPPUNIT_ASSERT_EQUAL(window.text("chartTitle"), lines.at(0));

    const std::vector<ShownWidget> rows = window.rows("chart");
    CPPUNIT_ASSERT(!rows.empty());
    auto line = lines.begin();
    for (const ShownWidget& row : rows) {
        const Words cells = wordsOf(row.text);
        if (cells.back().starts_with('/')) continue;  // in text, a module's name is a caption
        line = std::find_if(line, lines.end(), [&](const std::string& printed) {
            const Words words = wordsOf(printed);
            auto word = words.begin();
            return std::ranges::all_of(cells, [&](const std::string& cell) {
                word = std::find(word, words.end(), cell);
                return word != words.end() && (++word, true);
            });
        });
        CPPUNIT_ASSERT_MESSAGE(command.words.back() + " lacks " + row.text, line++ != lines.end());
    }
}

}  // namespace

class AnalyzerWindowTest : public CppUnit::TestFixture {
    CPPUNIT_TEST_SUITE(AnalyzerWindowTest);
    CPPUNIT_TEST(numbersAreThoseOfTheCommand);
    CPPUNIT_TEST(countedNumbersAreThoseOfTheCommand);
    CPPUNIT_TEST(coverageAddsUpAndOpensOnItsGaps);
    CPPUNIT_TEST(selectionFollowsFromChartToChart);
    CPPUNIT_TEST(sourceOpensOnWhatWasRanked);
    CPPUNIT_TEST(treeOpensAndCloses);
    CPPUNIT_TEST(zoomAndHistoryWorkUnderNumLock);
    CPPUNIT_TEST(keysAndWheelScroll);
    CPPUNIT_TEST(runsCanBeChosenAndReloaded);
    CPPUNIT_TEST(saysWhatIsMissing);
    CPPUNIT_TEST_SUITE_END();

    void numbersAreThoseOfTheCommand() {
        const Desktop desktop;
        const RunningWindow window(desktop, "pca-analyzer", {addSolverRun(desktop.home(), "")});
        window.awaitText("chartTitle", "Process time by routine: 10.6");
        assertContains(window.rows("chart").at(0).text, "66.0%");  // 7 s of 10.6

        for (const Question& question : categories().front().questions) {
            if (queryNamed(question.query).isExact()) continue;
            window.chooseOption("question", std::string(question.name));
            window.awaitText("question.OptionButton", std::string(question.title));
            assertAgreesWithCommand(desktop, window);
        }
        window.chooseOption("question", "process-time");
        window.chooseOption("metric", "user");
        window.awaitText("chartTitle", "User time by routine: 9.6");
        window.chooseOption("viewpoint", "line");
        window.chooseOption("sort", "name");
        for (const std::string kind : {"table", "source", "tree"}) {
            window.click(kind);
            window.awaitText("command", kind);
            assertAgreesWithCommand(desktop, window);
        }
        CPPUNIT_ASSERT_EQUAL(std::string(), window.errors());
    }

    void countedNumbersAreThoseOfTheCommand() {
        const Desktop desktop;
        buildTally(desktop);
        addTallyRun(desktop);
        const RunningWindow window(desktop, "pca-analyzer", {"tally.pca"});
        window.awaitText("category.OptionButton", "Execution Counts");
        CPPUNIT_ASSERT(!window.await("tree").isSensitive());
        window.click("source");
        window.awaitText("command", "pca source");
        assertContains(window.selectedRow("chart").text, "1001");
        assertAgreesWithCommand(desktop, window);

        for (const Category& category : categories()) {
            window.chooseOption("category", std::string(category.name));
            window.awaitText("category.OptionButton", std::string(category.title));
            for (const Question& question : category.questions) {
                if (!queryNamed(question.query).isExact()) continue;
                window.chooseOption("question", std::string(question.name));
                window.awaitText("question.OptionButton", std::string(question.title));
                assertAgreesWithCommand(desktop, window);
            }
        }
        window.chooseOption("question", "who-calls-whom");
        window.click("tree");
        window.awaitText("command", "pca tree");
        assertContains(window.awaitText("chart.row", "step").text, "1000");
        window.click("table");
        window.awaitText("command", "caller,routine");
        CPPUNIT_ASSERT_EQUAL(std::string(), window.errors());
    }

    void coverageAddsUpAndOpensOnItsGaps() {
        const Desktop desktop;
        buildTally(desktop);
        addTallyRun(desktop);
        const RunningWindow window(desktop, "pca-analyzer",
                                   {"--question", "percent-covered", "tally.pca"});
        window.chooseOption("pointKind", "routines");
        window.awaitText("chartTitle", "3 of 4");
        assertAgreesWithCommand(desktop, window);
        window.click("source");
        window.awaitText("command", "pca source");
        assertContains(window.selectedRow("chart").text, "MISS\t7\tstatic void rare");
        assertContains(window.awaitText("chart.row", "argc > 1").text, "part 1/2");
        assertContains(window.awaitText("chart.row", "excused").text, "ANC");
        assertAgreesWithCommand(desktop, window);

        addTallyRun(desktop, {"x"});
        window.chooseItem("analyzerFileMenu", "reloadItem");
        window.awaitText("runs.OptionButton", "Current builds");
        assertContains(window.awaitText("chart.row", "argc > 1").text, "ok");
        window.chooseOption("runs", "2");
        window.awaitText("chart.row", "part 1/2");
    }

    void selectionFollowsFromChartToChart() {
        const Desktop desktop;
        const RunningWindow window(desktop, "pca-analyzer", {addSolverRun(desktop.home(), "")});
        assertContains(window.selectedRow("chart").text, "relax");
        window.click("source");
        window.awaitText("command", "pca source");
        assertContains(window.selectedRow("chart").text, "grid[i] = average(i);");

        window.click("histogram");
        window.click(window.awaitText("chart.row", "smooth"), {"--repeat", "2", "1"});
        window.awaitText("command", "pca source");
        assertContains(window.selectedRow("chart").text, "blur(grid);");
        for (const std::string kind : {"tree", "table"}) {
            window.click(kind);
            window.awaitText("command", kind);
            assertContains(window.selectedRow("chart").text, "smooth");
        }
    }

    // The histogram ranks by a routine's own time, and the tree by that with its calls.
    void sourceOpensOnWhatWasRanked() {
        const Desktop desktop;
        const std::string module = desktop.home().write("a.c", "{\ncompute;\ncall();\n}\n");
        MadeRun run({"500 main@" + module + ":2", "400 main@" + module + ":3;one",
                     "400 main@" + module + ":3;two"});
        for (RoutineName& routine : run.names.begin()->second.routines) routine.line = 1;
        run.appendTo(desktop.home().path("a.pca"));
        const RunningWindow window(desktop, "pca-analyzer", {"a.pca"});
        window.click("source");
        assertContains(window.selectedRow("chart").text, "compute;");
        window.click("tree");
        window.awaitText("command", "pca tree");
        window.click("source");
        window.awaitText("command", "pca source");
        assertContains(window.selectedRow("chart").text, "call();");
    }

    void treeOpensAndCloses() {
        const Desktop desktop;
        const RunningWindow window(desktop, "pca-analyzer", {addSolverRun(desktop.home(), "")});
        window.selectedRow("chart");
        desktop.press("ctrl+4");
        window.awaitText("command", "pca tree");
        assertContains(window.rows("chart").at(2).text, "relax");

        desktop.xdotool({"key", "Left", "Left"});  // up to solve, and close it
        assertContains(window.selectedRow("chart").text, "solve\t");
        assertContains(window.rows("chart").at(2).text, "report");
        desktop.press("Right");
        assertContains(window.rows("chart").at(3).text, "smooth");
    }

    void zoomAndHistoryWorkUnderNumLock() {
        const Desktop desktop;
        const RunningWindow window(desktop, "pca-analyzer", {addSolverRun(desktop.home(), "")});
        window.selectedRow("chart");
        CPPUNIT_ASSERT(!window.await("back").isSensitive());
        desktop.xdotool({"key", "Num_Lock", "Caps_Lock", "Down", "ctrl+i"});
        window.awaitText("chartTitle", "by line: 2.0");
        desktop.press("alt+Left");
        window.awaitText("chartTitle", "by routine: 10.6");
        assertContains(window.selectedRow("chart").text, "smooth");
        desktop.press("alt+Right");
        window.awaitText("chartTitle", "by line: 2.0");
        desktop.xdotool({"key", "alt+g", "o"});
        window.awaitText("chartTitle", "by routine: 10.6");
        window.click("zoomOut");
        window.awaitText("viewpoint.OptionButton", "Module");
    }

    void keysAndWheelScroll() {
        const Desktop desktop;
        const RunningWindow window(desktop, "pca-analyzer", {addSolverRun(desktop.home(), "")});
        window.selectedRow("chart");
        const std::vector<ShownWidget> before = window.rows("chart");
        CPPUNIT_ASSERT(before.size() < 40);
        window.click(before.at(1), {"5"});
        CPPUNIT_ASSERT_EQUAL(before.at(3).text, window.rows("chart").at(0).text);
        desktop.press("End");
        CPPUNIT_ASSERT(window.rows("chart").back().isChosen());
        assertContains(window.selectedRow("chart").text, "filler");
        desktop.press("Home");
        CPPUNIT_ASSERT_EQUAL(before.at(0).text, window.selectedRow("chart").text);
    }

    void runsCanBeChosenAndReloaded() {
        const Desktop desktop;
        const RunningWindow window(desktop, "pca-analyzer", {addSolverRun(desktop.home(), "old")});
        window.awaitText("runs.OptionButton", "Run 1: old");
        addSolverRun(desktop.home(), "new", 2);
        window.chooseItem("analyzerFileMenu", "reloadItem");
        window.awaitText("chartTitle", ": 21.2");
        window.chooseOption("runs", "1");
        window.awaitText("chartTitle", ": 10.6");
        window.chooseOption("runs", "all");
        window.awaitText("chartTitle", ": 31.8");
        assertAgreesWithCommand(desktop, window);
    }

    void saysWhatIsMissing() {
        const Desktop desktop;
        const Scratch& home = desktop.home();
        const std::string whole = readFile(addSolverRun(home, "killed", 1, false));
        home.write("cut.pca", whole.substr(0, whole.size() - 9));
        home.write("empty.pca", "");
        const RunningWindow window(desktop, "pca-analyzer", {"solver.c"});
        window.awaitText("warningDialog.Message", "solver.c");
        window.dismiss("warningDialog", "OK");
        window.awaitText("chart.row", "No datafile is open");
        CPPUNIT_ASSERT(!window.await("question").isSensitive());

        const auto open = [&](const std::string& name) {
            window.chooseItem("analyzerFileMenu", "openItem");
            window.fill("openDialog.Text", name);
            window.dismiss("openDialog", "OK");
        };
        open("solver.pca");
        window.awaitText("chartWarnings", "run 1 is partial");
        window.awaitText("chart.row", "relax");
        open("cut.pca");
        window.awaitText("chartWarnings", "cut.pca");
        open("empty.pca");
        window.awaitText("chart.row", "no run");
    }
};

CPPUNIT_TEST_SUITE_REGISTRATION(AnalyzerWindowTest);

}  // namespace pca::test
