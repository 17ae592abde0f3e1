#include <cppunit/extensions/HelperMacros.h>

#include <array>
#include <csignal>
#include <filesystem>

#include "tests/support/assertions.h"
#include "tests/support/paths.h"
#include "tests/support/recording.h"
#include "tests/window/counted_run.h"
#include "tests/window/driver.h"
#include "tests/window/solver_run.h"

namespace pca::test {
namespace {

// Waits for the file "go" (a minute at most), writes far more than a terminal holds, reads its
// input to the end, and leaves the file "done".
Words patientProgram(const Desktop& desktop) {
    return {"--", desktop.home().writeScript("patient", R"(#!/bin/sh
echo waiting
for i in $(seq 600); do test -e go && break; sleep 0.1; done
seq 200000 && cat && : >done
)")};
}

void startAndAwait(const Driver& window, const std::string& output) {
    window.click("start");
    window.awaitText("output", output);
}

void letFinish(const Scratch& home) {
    home.write("go", "");
    eventually("the program is done", [&] { return std::filesystem::exists(home.path("done")); });
}

void awaitCompleteRun(const std::string& datafile) {
    eventually("the run is complete",
               [&] { return runsOf(datafile).at(0)["state"].text() == "complete"; });
}

}  // namespace

class CollectorWindowTest : public CppUnit::TestFixture {
    CPPUNIT_TEST_SUITE(CollectorWindowTest);
    CPPUNIT_TEST(fromChoosingProgramToItsHottestLine);
    CPPUNIT_TEST(analyzerOpensOnTheQuestionAsked);
    CPPUNIT_TEST(fieldsReachTheProgram);
    CPPUNIT_TEST(programHasTerminalForInput);
    CPPUNIT_TEST(pauseHoldsBackOnlyItsOwnRun);
    CPPUNIT_TEST(fileDialogsFillTheirFields);
    CPPUNIT_TEST(badEntriesGiveWarningAndAreKept);
    CPPUNIT_TEST(newDatafileOffersToAppend);
    CPPUNIT_TEST(stopEndsProgramAndKeepsData);
    CPPUNIT_TEST(stopCanLetProgramRunOn);
    CPPUNIT_TEST(frozenWindowHoldsNothingUp);
    CPPUNIT_TEST(runOutlivesWindow);
    CPPUNIT_TEST(runOutlivesDisplay);
    CPPUNIT_TEST_SUITE_END();

    void fromChoosingProgramToItsHottestLine() {
        const Desktop desktop;
        desktop.home().write("mix.c", R"(#include <stdio.h>
static volatile unsigned long sink;
__attribute__((noinline)) static void churn(void) {
    for (unsigned long i = 1; i < 200000000; ++i) sink += i % 7;  // hottest
}
int main(void) {
    churn();
    puts("mixed");
}
)");
        outputOf(desktop.command({"cc", "-g", "-O1", "-o", "mix", "mix.c"}));

        const RunningWindow collector(desktop, "pca-collector");
        collector.click("browseProgram");
        collector.click(
            collector.await("ItemsList.row", [](auto& row) { return row.text == "mix"; }));
        collector.dismiss("programDialog", "OK");
        collector.awaitText("datafile", "mix.pca");
        collector.click("question_process-time");
        startAndAwait(collector, "mixed");
        collector.awaitText("runList.row", "complete");
        collector.click("analyze");

        const Driver analyzer(desktop, "PCA Analyzer");
        analyzer.awaitText("chartTitle", "Process time by routine");
        assertContains(analyzer.selectedRow("chart").text, "churn");
        analyzer.click("source");
        analyzer.awaitText("command", "pca source");
        assertContains(analyzer.selectedRow("chart").text, "// hottest");
        CPPUNIT_ASSERT_EQUAL(std::string(), collector.errors());
    }

    void analyzerOpensOnTheQuestionAsked() {
        const Desktop desktop;
        buildTally(desktop);
        const RunningWindow collector(desktop, "pca-collector", {"--", "./tally"});
        collector.chooseOption("category", "coverage");
        collector.click("start");
        collector.awaitText("runList.row", "coverage\tcomplete");
        collector.click("question_uncovered");
        collector.click("analyze");

        const Driver analyzer(desktop, "PCA Analyzer");
        analyzer.awaitText("question.OptionButton", "What is not covered?");
        analyzer.awaitText("chart.row", "rare");
    }

    void fieldsReachTheProgram() {
        const Desktop desktop;
        const Scratch& home = desktop.home();
        home.write("a b/input", "from the file\n");
        home.writeScript("a b/show", "#!/bin/sh\npwd -P; printf '[%s]' \"$@\" \"$V\"; cat\n");
        const RunningWindow window(desktop, "pca-collector",
                                   {"-o", "out.pca", "--", "show", "-display", "$V; x", "größe"});
        window.fill("directory", "a b");
        window.fill("environment", "V='1 2'");
        window.fill("inputFile", "input");
        startAndAwait(window, "/a b\n[-display][$V; x][größe][1 2]from the file\n");
        window.awaitText("status", "has finished");

        Command again = desktop.command({"bash", "-c", window.text("command")});
        again.environment["PATH"] = buildPath("") + ":/usr/bin:/bin";
        assertContains(window.text("output"), outputOf(again));
        CPPUNIT_ASSERT_EQUAL(std::size_t{2}, runsOf(home.path("a b/out.pca")).size());
    }

    // The status is one that `pca` also has for its own failures.
    void programHasTerminalForInput() {
        const Desktop desktop;
        const RunningWindow window(
            desktop, "pca-collector",
            {"--", "sh", "-c", "test -t 0 && printf 'name? ' >/dev/tty; tr a-z A-Z; exit 127"});
        startAndAwait(window, "name? ");
        window.fill("programInput", "ada");
        desktop.press("Return");
        window.click("endInput");
        window.awaitText("output", "name? ada\nADA\n");
        window.awaitText("status", "status 127");
        window.awaitGone("warningDialog");
    }

    // Each program writes as many bytes as it reads, and shows that it has.
    void pauseHoldsBackOnlyItsOwnRun() {
        const Desktop desktop;
        const Words program{"-o", "both.pca", "--", "sh", "-c", "echo ready; exec cat"};
        Words beside{pcaPath(), "collect", "-q", "io"};
        beside.insert(beside.end(), program.begin(), program.end());
        Command command = desktop.command(beside);
        command.terminal = true;
        Process other(command);
        other.awaitOutput("ready");

        const RunningWindow window(desktop, "pca-collector", program);
        window.chooseOption("category", "io-usage");
        startAndAwait(window, "ready");
        const auto passOn = [&](const std::string& line) {
            window.fill("programInput", line);
            desktop.press("Return");
            window.awaitText("output", line + '\n' + line + '\n');
        };
        window.click("pause");
        window.awaitText("status", "Paused");
        passOn("left out");
        other.type("kept\n\x04");
        assertStatus(0, other.wait());
        desktop.press("ctrl+u");
        window.awaitText("status", "Collecting");
        passOn("in");
        outputOf(desktop.command({pcaPath(), "pause", "both.pca"}));
        window.awaitText("pause", "Resume");
        window.click("endInput");
        window.awaitText("status", "has finished");

        const auto writtenIn = [&](const char* run) {
            return Report(desktop.home().path("both.pca"),
                          {"--run", run, "--metric", "bytes-written"})
                .total();
        };
        CPPUNIT_ASSERT_EQUAL(6.0 + 5, writtenIn("1"));
        CPPUNIT_ASSERT_EQUAL(6.0 + 3, writtenIn("2"));
    }

    void fileDialogsFillTheirFields() {
        const Desktop desktop;
        desktop.home().write("inner/input", "");
        addSolverRun(desktop.home(), "earlier");
        const RunningWindow window(desktop, "pca-collector");
        for (const auto& [button, dialog, field, good] :
             {std::array<std::string, 4>{"browseInputFile", "inputFileDialog", "inputFile",
                                         "inner/input"},
              {"browseDatafile", "openDatafileDialog", "datafile", "solver.pca"},
              {"browseProgram", "programDialog", "program", "/bin/true"},
              {"browseDirectory", "directoryDialog", "directory", "inner"}}) {
            const std::string before = window.text(field);
            window.click(button);
            window.fill(dialog + ".Text", "absent");
            window.click(dialog + ".OK");
            window.awaitText("warningDialog.Message", "absent");
            window.dismiss("warningDialog", "OK");
            window.fill(dialog + ".Text", good);
            window.dismiss(dialog, "Cancel");
            CPPUNIT_ASSERT_EQUAL(before, window.text(field));
            window.click(button);
            window.fill(dialog + ".Text", good);
            window.dismiss(dialog, "OK");
            assertContains(window.text(field), good);
        }
    }

    void badEntriesGiveWarningAndAreKept() {
        const Desktop desktop;
        desktop.home().write("notes.txt", "not a datafile\n");
        const RunningWindow window(desktop, "pca-collector", {"--", "true"});
        const auto refuses = [&](const std::string& field, const std::string& entry,
                                 const std::string& message) {
            const std::string before = window.text(field);
            window.fill(field, entry);
            window.click("start");
            window.awaitText("warningDialog.Message", message);
            window.dismiss("warningDialog", "OK");
            CPPUNIT_ASSERT_EQUAL(entry, window.text(field));
            window.fill(field, before);
        };
        refuses("program", "./absent", "./absent");
        refuses("program", "./notes.txt", "Permission denied");
        refuses("programArguments", "'open", "Arguments");
        refuses("directory", "/absent", "Directory");
        refuses("environment", "bare", "NAME=VALUE");
        refuses("inputFile", "absent", "Input File");
        refuses("datafile", "notes.txt", "notes.txt");
        CPPUNIT_ASSERT_EQUAL(std::string("not a datafile\n"),
                             readFile(desktop.home().path("notes.txt")));
        CPPUNIT_ASSERT(!std::filesystem::exists(desktop.home().path("true.pca")));
    }

    void newDatafileOffersToAppend() {
        const Desktop desktop;
        addSolverRun(desktop.home(), "earlier");
        desktop.home().write("solver", "the program, which is no datafile");
        const RunningWindow window(desktop, "pca-collector");
        window.chooseItem("collectorFileMenu", "newDatafileItem");
        window.fill("newDatafileDialog.Text", "solver");
        window.click("newDatafileDialog.OK");
        window.awaitText("appendDialog.Message", "solver.pca exists");
        window.dismiss("appendDialog", "OK");
        window.awaitText("runList.row", "earlier");
    }

    void stopEndsProgramAndKeepsData() {
        const Desktop desktop;
        const RunningWindow window(desktop, "pca-collector", patientProgram(desktop));
        startAndAwait(window, "waiting");
        CPPUNIT_ASSERT(!window.await("start").isSensitive());
        window.click("stop");
        window.dismiss("stopDialog", "OK");
        window.awaitText("status", "Terminated");
        CPPUNIT_ASSERT(Report(desktop.home().path("patient.pca"), {"-q", "elapsed"}).total() > 0);
    }

    void stopCanLetProgramRunOn() {
        const Desktop desktop;
        const RunningWindow window(desktop, "pca-collector", patientProgram(desktop));
        startAndAwait(window, "waiting");
        window.click("stop");
        window.dismiss("stopDialog", "runOn");
        window.awaitText("runList.row", "partial");
        window.click("endInput");
        letFinish(desktop.home());
        window.awaitText("output", "\n200000\n");
    }

    // As when a remote display stops answering.
    void frozenWindowHoldsNothingUp() {
        const Desktop desktop;
        const RunningWindow window(desktop, "pca-collector", patientProgram(desktop));
        window.fill("inputFile", "/dev/null");
        startAndAwait(window, "waiting");
        window.signal(SIGSTOP);
        letFinish(desktop.home());
        window.signal(SIGCONT);
        window.awaitText("output", "\n200000\n");
        window.awaitText("runList.row", "complete");
    }

    void runOutlivesWindow() {
        const Desktop desktop;
        RunningWindow window(desktop, "pca-collector", patientProgram(desktop));
        startAndAwait(window, "waiting");
        desktop.close(window.window());
        assertStatus(0, window.wait());
        letFinish(desktop.home());
        awaitCompleteRun(desktop.home().path("patient.pca"));
    }

    void runOutlivesDisplay() {
        Desktop desktop;
        RunningWindow window(desktop, "pca-collector", patientProgram(desktop));
        startAndAwait(window, "waiting");
        desktop.cutPower();
        window.wait();
        letFinish(desktop.home());
        awaitCompleteRun(desktop.home().path("patient.pca"));
    }
};

CPPUNIT_TEST_SUITE_REGISTRATION(CollectorWindowTest);

}  // namespace pca::test
