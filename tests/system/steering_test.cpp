// Signals, terminals, and programs that outlive their collector or their parent.
#include <cppunit/extensions/HelperMacros.h>

#include <csignal>
#include <optional>

#include "tests/support/assertions.h"
#include "tests/support/paths.h"
#include "tests/support/recording.h"
#include "tests/support/skip.h"

namespace pca::test {

class SteeringTest : public CppUnit::TestFixture {
    CPPUNIT_TEST_SUITE(SteeringTest);
    CPPUNIT_TEST(killedCollectorLeavesProgramRunning);
    CPPUNIT_TEST(terminatedCollectorLeavesProgramRunning);
    CPPUNIT_TEST(survivorIsUnharmed);
    CPPUNIT_TEST(waitAllMeasuresSurvivor);
    CPPUNIT_TEST(signalToGroupArrivesOnce);
    CPPUNIT_TEST(interruptToCollectorIsPassedOn);
    CPPUNIT_TEST(inputIsTheProgramsOwn);
    CPPUNIT_TEST(controlCEndsProgram);
    CPPUNIT_TEST(controlZAndFgInShell);
    CPPUNIT_TEST_SUITE_END();

public:
    void setUp() override { scratch_.emplace(); }
    void tearDown() override { scratch_.reset(); }

private:
    std::string datafile() const { return scratch_->path("steered.pca"); }
    void release() const { scratch_->write("release", ""); }

    Command lingering(const std::string& mode, const Words& options = {}) const {
        return collecting({.words = {testProgram("lingering"), mode, scratch_->path("release"),
                                     testProgram("first-plugin.so")},
                           .timeout = std::chrono::minutes(1)},
                          datafile(), options);
    }

    void assertLastRunIs(const std::string& state) const {
        CPPUNIT_ASSERT_EQUAL(state, runsOf(datafile()).back()["state"].text());
    }

    void assertOnePhaseIn(const std::string& routine) const {
        assertNear("time in " + routine, 0.2, 0.03,
                   Report(datafile()).inclusive({{"routine", routine}}));
    }

    bool reportMentions(const std::string& routine) const {
        const Outcome report = run({.words = {pcaPath(), "report", datafile()}});
        return report.output.find(routine) != std::string::npos;
    }

    void checkEndOfCollector(int signal) const {
        outputOf(collecting({.words = {testProgram("family"), "works"}}, datafile()));
        const std::string earlier = readFile(datafile());

        Process collector(lingering("awaitsRelease"));
        eventually("the run has data", [&] { return reportMentions("untilReleased"); });
        collector.signal(signal);
        CPPUNIT_ASSERT_EQUAL(signal, collector.wait().signal);
        release();
        collector.awaitOutput("survived\nawaitsRelease is done\n");

        CPPUNIT_ASSERT(readFile(datafile()).starts_with(earlier));
        CPPUNIT_ASSERT_EQUAL(std::string("complete"), runsOf(datafile()).front()["state"].text());
        assertLastRunIs("partial");
        const Outcome report = run({.words = {pcaPath(), "report", datafile()}});
        assertStatus(0, report);
        assertContains(report.output, "untilReleased");
        assertContains(report.errors, "partial");
    }

    void killedCollectorLeavesProgramRunning() { checkEndOfCollector(SIGKILL); }
    void terminatedCollectorLeavesProgramRunning() { checkEndOfCollector(SIGTERM); }

    void survivorIsUnharmed() {
        Process collector(lingering("leavesChildBehind"));
        const Outcome outcome = collector.wait();
        assertStatus(3, outcome);
        assertContains(outcome.errors, "--wait-all");
        assertLastRunIs("partial");
        release();
        collector.awaitOutput("survived\n");
    }

    void waitAllMeasuresSurvivor() {
        Process collector(lingering("leavesChildBehind", {"--wait-all"}));
        eventually("the run has data", [&] { return reportMentions("untilReleased"); });
        CPPUNIT_ASSERT(!collector.hasEnded());
        release();
        const Outcome outcome = collector.wait();
        assertStatus(3, outcome);
        assertContains(outcome.output, "survived");
        assertLastRunIs("complete");
        assertOnePhaseIn("inFirstPlugin");
    }

    void checkDelivery(void (Process::*send)(int) const, int signal) const {
        Process collector(lingering("countsSignals"));
        collector.awaitOutput("waiting\n");
        (collector.*send)(signal);
        const Outcome outcome = collector.wait();
        assertStatus(0, outcome);
        assertContains(outcome.output, "1 delivered");
        assertLastRunIs("complete");
        assertOnePhaseIn("countsSignals");
    }

    void signalToGroupArrivesOnce() {
        for (const int signal : {SIGINT, SIGQUIT, SIGTERM, SIGHUP}) {
            checkDelivery(&Process::signalGroup, signal);
        }
    }

    void interruptToCollectorIsPassedOn() {
        for (const int signal : {SIGINT, SIGQUIT}) checkDelivery(&Process::signal, signal);
    }

    void inputIsTheProgramsOwn() {
        Command command = lingering("echoesLines");
        command.input = "one\ntwo\n";
        assertContains(outputOf(command), "heard one\nheard two\n");
    }

    void controlCEndsProgram() {
        Command command = lingering("echoesLines");
        command.terminal = true;
        Process collector(command);
        collector.awaitOutput("terminal 1, foreground 1");
        collector.type("hello\n");
        collector.awaitOutput("heard hello");
        collector.type("\x03");
        CPPUNIT_ASSERT_EQUAL(SIGINT, collector.wait().signal);
        assertLastRunIs("complete");
        assertOnePhaseIn("echoesLines");
    }

    void controlZAndFgInShell() {
        Process shell({.words = {requireTool("bash"), "--norc", "--noediting", "-i"},
                       .environment = {{"PS1", "prompt> "},
                                       {"HISTFILE", "/dev/null"},
                                       {"LC_ALL", "C"},
                                       {"PCA", pcaPath()},
                                       {"DATAFILE", datafile()},
                                       {"PROGRAM", testProgram("lingering")}},
                       .timeout = std::chrono::minutes(1),
                       .terminal = true});
        shell.awaitOutput("prompt> ");
        shell.type("\"$PCA\" collect -o \"$DATAFILE\" -- \"$PROGRAM\" echoesLines\n");
        shell.awaitOutput("terminal 1, foreground 1");
        for (const std::string line : {"once", "twice"}) {
            shell.type("\x1a");
            shell.awaitOutput("Stopped");
            shell.awaitOutput("prompt> ");
            shell.type("fg\n");
            shell.awaitOutput("echoesLines");
            shell.type(line + "\n");
            shell.awaitOutput("heard " + line);
        }
        shell.type("\x04");
        shell.awaitOutput("prompt> ");
        shell.type("exit $?\n");
        assertStatus(0, shell.wait());
        assertLastRunIs("complete");
        assertOnePhaseIn("echoesLines");
    }

    std::optional<Scratch> scratch_;
};

CPPUNIT_TEST_SUITE_REGISTRATION(SteeringTest);

}  // namespace pca::test
