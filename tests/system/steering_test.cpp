// Signals, terminals, and programs that outlive their collector or their parent.
#include <cppunit/TestCaller.h>
#include <cppunit/extensions/HelperMacros.h>

#include <csignal>
#include <optional>

#include "tests/support/assertions.h"
#include "tests/support/paths.h"
#include "tests/support/recording.h"
#include "tests/support/skip.h"
#include "tests/system/builds.h"
#include "tests/system/queries.h"

namespace pca::test {

class SteeringTest : public CppUnit::TestFixture {
    CPPUNIT_TEST_SUITE(SteeringTest);
    CPPUNIT_TEST_SUITE_ADD_CUSTOM_TESTS(addTests);
    CPPUNIT_TEST_SUITE_END();

public:
    void setUp() override { scratch_.emplace(); }
    void tearDown() override { scratch_.reset(); }

private:
    static void addTests(TestSuiteBuilderContextType& suite) {
        const std::map<std::string, void (SteeringTest::*)()> tests{
            {"killedCollectorLeavesProgramRunning",
             &SteeringTest::killedCollectorLeavesProgramRunning},
            {"terminatedCollectorLeavesProgramRunning",
             &SteeringTest::terminatedCollectorLeavesProgramRunning},
            {"survivorIsUnharmed", &SteeringTest::survivorIsUnharmed},
            {"waitAllMeasuresSurvivor", &SteeringTest::waitAllMeasuresSurvivor},
            {"signalToGroupArrivesOnce", &SteeringTest::signalToGroupArrivesOnce},
            {"interruptToCollectorIsPassedOn", &SteeringTest::interruptToCollectorIsPassedOn},
            {"inputIsTheProgramsOwn", &SteeringTest::inputIsTheProgramsOwn},
            {"controlCEndsProgram", &SteeringTest::controlCEndsProgram},
            {"controlZAndFgInShell", &SteeringTest::controlZAndFgInShell}};
        for (const Build& build : buildsToTry()) {
            for (const Query& query : querySets()) {
                if (!runsMatrix() && !query.takesTime()) continue;
                const std::string suffix = runsMatrix() ? ": " + query.name + build.suffix() : "";
                for (const auto& [name, test] : tests) {
                    auto* fixture = new SteeringTest;  // which the caller owns
                    fixture->build_ = build;
                    fixture->query_ = query;
                    suite.addTest(new CppUnit::TestCaller<SteeringTest>(
                        suite.getTestNameFor(name + suffix), test, fixture));
                }
            }
        }
    }

    std::string datafile() const { return scratch_->path("steered.pca"); }
    void release() const { scratch_->write("release", ""); }

    Command lingering(const std::string& mode, Words options = {}) const {
        options.insert(options.end(), {"-q", query_.collected});
        return collecting({.words = {build_.program("lingering"), mode, scratch_->path("release"),
                                     build_.program("first-plugin.so")},
                           .timeout = std::chrono::minutes(1)},
                          datafile(), options);
    }

    void assertLastRunIs(const std::string& state) const {
        CPPUNIT_ASSERT_EQUAL(state, runsOf(datafile()).back()["state"].text());
    }

    void assertOnePhaseIn(const std::string& routine) const {
        const Report report(datafile(), {"-q", query_.isExact() ? "calls" : query_.first()});
        const double amount = report.inclusive({{"routine", routine}});
        if (query_.takesTime()) return assertSampledNear("time in " + routine, 0.2, 0.03, amount);
        CPPUNIT_ASSERT_MESSAGE(routine, amount > 0);
    }

    Outcome printedReport() const {
        return run({.words = {pcaPath(), "report", datafile(), "-q", query_.first(), "--charge",
                              "own-code"}});
    }

    bool reportMentions(const std::string& routine) const {
        return printedReport().output.find(routine) != std::string::npos;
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
        const Outcome report = printedReport();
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
                                       {"QUERY", query_.collected},
                                       {"PROGRAM", build_.program("lingering")}},
                       .timeout = std::chrono::minutes(1),
                       .terminal = true});
        shell.awaitOutput("prompt> ");
        shell.type("\"$PCA\" collect -q $QUERY -o \"$DATAFILE\" -- \"$PROGRAM\" echoesLines\n");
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

    Build build_;
    Query query_;
    std::optional<Scratch> scratch_;
};

CPPUNIT_TEST_SUITE_REGISTRATION(SteeringTest);

}  // namespace pca::test
