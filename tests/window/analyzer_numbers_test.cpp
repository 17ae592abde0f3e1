// The Analyzer's numbers are those of the command at its foot.
#include <cppunit/extensions/HelperMacros.h>

#include "common/catalog/questions.h"
#include "tests/support/assertions.h"
#include "tests/window/analyzer_checks.h"
#include "tests/window/analyzer_tour.h"
#include "tests/window/counted_run.h"
#include "tests/window/solver_run.h"

namespace pca::test {

class AnalyzerNumbersTest : public CppUnit::TestFixture {
    CPPUNIT_TEST_SUITE(AnalyzerNumbersTest);
    CPPUNIT_TEST(ofEveryQuestion);
    CPPUNIT_TEST(ofEveryChartAndOption);
    CPPUNIT_TEST(ofCountsAndCalls);
    CPPUNIT_TEST(ofComparisons);
    CPPUNIT_TEST_SUITE_END();

    void ofEveryQuestion() {
        const Desktop desktop;
        const RunningWindow window(desktop, "pca-analyzer", {addRunsOfEveryQuery(desktop)});
        for (const Category& category : categories()) {
            window.chooseOption("category", std::string(category.name));
            window.awaitText("category.OptionButton", std::string(category.title));
            for (const Question& question : category.questions) {
                if (window.text("question.OptionButton") != question.title) {
                    window.chooseOption("question", std::string(question.name));
                }
                window.awaitText("question.OptionButton", std::string(question.title));
                const std::string command = awaitCommand(window, "pca");
                assertLacks(command, "pca collect");
                assertContains(command, " -q " + std::string(question.query) + " --metric " +
                                            std::string(question.metric) + " ");
                // A picture has the rows of a table.
                if (command.starts_with("pca export")) showChart(window, "table");
                assertAgreesWithCommand(desktop, window);
            }
        }
        CPPUNIT_ASSERT_EQUAL(std::string(), window.errors());
    }

    void ofEveryChartAndOption() {
        const Desktop desktop;
        const RunningWindow window(desktop, "pca-analyzer", {addSolverRun(desktop.home(), "")});
        window.awaitText("chartTitle", "Process time by routine: 10.6");
        assertContains(window.rows("chart").at(0).text, "66.0%");  // 7 s of 10.6
        window.chooseOption("up", "1");
        awaitCommand(window, "--up 1");
        assertContains(window.rows("chart").at(0).text, "9.000 s");
        window.chooseOption("up", "0");
        window.chooseOption("charge", "own-code");
        window.chooseOption("metric", "user");
        window.awaitText("chartTitle", "User time by routine: 9.6");
        window.chooseOption("viewpoint", "line");
        window.chooseOption("secondViewpoint", "thread");
        window.chooseOption("sort", "name");
        awaitCommand(window, "--metric user --by line,thread --charge own-code --sort name");
        for (const std::string tab : {"table", "source", "callers", "tree"}) {
            showChart(window, tab);
            assertAgreesWithCommand(desktop, window);
        }
        window.click("bottomUp");
        awaitCommand(window, "--callers");
        assertContains(window.rows("chart").at(0).text, "relax");
        assertAgreesWithCommand(desktop, window);

        showChart(window, "histogram");
        window.chooseOption("metric", "several");
        window.click(window.awaitText("metricList.row", "elapsed:time"));
        window.dismiss("metricsDialog", "OK");
        awaitCommand(window, "--metric cpu:user,elapsed:time");
        window.awaitText("chartTitle", "9.600 s and 15.600 s");
        assertAgreesWithCommand(desktop, window);
        CPPUNIT_ASSERT_EQUAL(std::string(), window.errors());
    }

    void ofCountsAndCalls() {
        const Desktop desktop;
        buildTally(desktop);
        addTallyRun(desktop);
        const RunningWindow window(desktop, "pca-analyzer", {"tally.pca"});
        window.awaitText("category.OptionButton", "Execution Counts");
        CPPUNIT_ASSERT(!window.await("tree").isSensitive());
        showChart(window, "source");
        awaitSelected(window, "1001");
        assertAgreesWithCommand(desktop, window);
        showChart(window, "disassembly");
        awaitCommand(window, "--disassemble");
        window.awaitText("chart.row", "cmp");
        assertAgreesWithCommand(desktop, window);

        window.chooseOption("category", "dynamic-calls");
        awaitCommand(window, "pca tree");
        window.click(window.awaitText("chart.row", "step"));
        awaitSelected(window, "1000");
        showChart(window, "callers");
        awaitRowCount(window, 3);
        window.click(window.awaitText("chart.row", "leaf"), {"--repeat", "2", "1"});
        awaitCommand(window, "leaf");
        awaitSelected(window, "500");
        assertAgreesWithCommand(desktop, window);
    }

    void ofComparisons() {
        const Desktop desktop;
        addSolverRun(desktop.home(), "slow", 2);
        const RunningWindow window(desktop, "pca-analyzer", {addSolverRun(desktop.home(), "fast")});
        window.chooseOption("baseline", "1");
        awaitCommand(window, "pca diff");
        for (const char* cell : {"14.000 s", "-7.000 s", "relax"}) awaitSelected(window, cell);
        for (const std::string tab : {"table", "source", "tree", "histogram"}) {
            showChart(window, tab);
            awaitCommand(window, "pca diff");
            assertAgreesWithCommand(desktop, window);
        }
        showChart(window, "flame");
        awaitCommand(window, "--base");
        showChart(window, "table");
        window.chooseOption("baseline", "none");
        awaitCommand(window, "pca report");

        desktop.home().write("old.pca", readFile(desktop.home().path("solver.pca")));
        window.chooseOption("baseline", "file");
        giveFile(window, "baselineDialog", "old.pca:slow");
        awaitCommand(window, "pca diff old.pca:slow");
        awaitSelected(window, "-7.000 s");
    }
};

CPPUNIT_TEST_SUITE_REGISTRATION(AnalyzerNumbersTest);

}  // namespace pca::test
