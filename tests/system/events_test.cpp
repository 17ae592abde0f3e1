// Events and pauses divide a run exactly, and calls are followed through every kind of jump.
#include <cppunit/extensions/HelperMacros.h>

#include "tests/support/assertions.h"
#include "tests/support/paths.h"
#include "tests/support/recording.h"
#include "tests/system/truth.h"

namespace pca::test {

class EventsTest : public CppUnit::TestFixture {
    CPPUNIT_TEST_SUITE(EventsTest);
    CPPUNIT_TEST(elementsDivideCounts);
    CPPUNIT_TEST(elementsDivideTime);
    CPPUNIT_TEST(programDividesCounts);
    CPPUNIT_TEST(programDividesTime);
    CPPUNIT_TEST(headerIsHarmlessAlone);
    CPPUNIT_TEST(pauseAndResumeFromOutside);
    CPPUNIT_TEST(delayAndDuration);
    CPPUNIT_TEST(wrongCallsSayWhy);
    CPPUNIT_TEST(anEventThatCannotBeSetIsTold);
    CPPUNIT_TEST(callersSurviveJumps);
    CPPUNIT_TEST(countsSurvivePreemption);
    CPPUNIT_TEST(aCollectorCanBeMeasured);
    CPPUNIT_TEST_SUITE_END();

    static Command steered(const std::string& mode) {
        return {.words = {testProgram("steered"), mode}};
    }

    static Words withPhaseEvents(const std::string& query) {
        return {"-q",         query,
                "--interval", "4",
                "--event",    "first=inFirstPhase",
                "--event",    "second=inSecond*"};
    }

    static double ticksIn(const Recording& recording, const std::string& event) {
        return recording.report({"-q", "counts", "--where", "event=" + event})
            .value({{"routine", "tick"}});
    }

    static double ticks(const std::string& datafile) {
        return Report(datafile, {"-q", "counts"}).value({{"routine", "tick"}});
    }

    void elementsDivideCounts() {
        const Recording recording(steered("hasPhases"), withPhaseEvents("counts"));
        CPPUNIT_ASSERT_EQUAL(20.0, ticksIn(recording, "first"));
        CPPUNIT_ASSERT_EQUAL(200.0, ticksIn(recording, "second"));
        CPPUNIT_ASSERT_EQUAL(3220.0, ticks(recording.datafile()));
    }

    void elementsDivideTime() {
        const Recording recording(steered("hasPhases"), withPhaseEvents("cpu"));
        const Report report = recording.report({"--by", "event"});
        assertSampledNear("first", 0.4, 0.04, report.value({{"event", "first"}}));
        assertSampledNear("second", 0.4, 0.04, report.value({{"event", "second"}}));
        assertSampledNear("under main", 0.8, 0.04,
                          recording.report().inclusive({{"routine", "main"}}));
    }

    void programDividesCounts() {
        const Recording recording(steered("steersItself"), {"-q", "counts,calls"});
        CPPUNIT_ASSERT_EQUAL(10.0, ticksIn(recording, "first"));
        CPPUNIT_ASSERT_EQUAL(200.0, ticksIn(recording, "second"));
        CPPUNIT_ASSERT_EQUAL(210.0, recording.report({"-q", "calls"}).value({{"routine", "tick"}}));
    }

    void programDividesTime() {
        const Report report =
            Recording(steered("steersItself"), {"--interval", "4"}).report({"--by", "event"});
        assertSampledNear("first", 0.2, 0.03, report.value({{"event", "first"}}));
        assertSampledNear("second", 0.4, 0.03, report.value({{"event", "second"}}));
    }

    void headerIsHarmlessAlone() {
        const Scratch scratch;
        const std::string source =
            scratch.write("marks.c",
                          "#include <pca.h>\nint main(void) { pca_event(\"a\"); pca_pause(); "
                          "pca_resume(); return 7; }\n");
        for (const auto& [compiler, standard] :
             {std::pair{"gcc", "-std=c89"}, {"g++", "-std=c++11"}}) {
            outputOf({{compiler, standard, "-pedantic", "-Wall", "-Wextra", "-Werror", "-I",
                       sourcePath("collector/include"), "-o", scratch.path("marks"), source}});
            assertStatus(7, run({{scratch.path("marks")}}));
        }
    }

    void pauseAndResumeFromOutside() {
        const Scratch scratch;
        const std::string datafile = scratch.path("steered.pca");
        Command command =
            collecting(steered("ticksOnDemand"), datafile, {"-q", "counts", "--paused"});
        command.terminal = true;
        Process collector(command);
        const auto tickTimes = [&](const std::string& times) {
            collector.type(times + "\n");
            collector.awaitOutput("did " + times);
        };
        tickTimes("1");
        outputOf({{pcaPath(), "resume", datafile}});
        tickTimes("20");
        outputOf({.words = {pcaPath(), "pause", "steered.pca"}, .directory = scratch.path()});
        tickTimes("300");
        collector.type("0\n");
        assertStatus(0, collector.wait());
        CPPUNIT_ASSERT_EQUAL(20.0, ticks(datafile));

        const Outcome tooLate = run({{pcaPath(), "pause", datafile}});
        assertStatus(1, tooLate);
        assertContains(tooLate.errors, "no run");
    }

    void delayAndDuration() {
        const Command program = steered("ticksThenSleeps");
        CPPUNIT_ASSERT_EQUAL(
            200.0, ticks(Recording(program, {"-q", "counts", "--delay", "1.5"}).datafile()));
        CPPUNIT_ASSERT_EQUAL(
            10.0, ticks(Recording(program, {"-q", "counts", "--duration", "1.5"}).datafile()));
    }

    void wrongCallsSayWhy() {
        const Scratch scratch;
        const auto errorsOf = [&](int status, const Words& options) {
            const Outcome outcome =
                run(collecting(steered("losesItsPlace"), scratch.path("a.pca"), options));
            assertStatus(status, outcome);
            return outcome.errors;
        };
        const std::string mixed = errorsOf(125, {"-q", "cpu,counts"});
        assertContains(mixed, "pca collect -q cpu -o");
        assertContains(mixed, "pca collect -q counts -o");
        assertContains(errorsOf(125, {"--event", "tick"}), "NAME=ELEMENT");
        assertContains(errorsOf(125, {"--delay", "soon"}), "not a number of seconds");
        assertContains(errorsOf(0, {"--event", "a=tock"}), "tock matches nothing");
    }

    void anEventThatCannotBeSetIsTold() {
        const Scratch scratch;
        const Recording recording(
            {{compile(scratch, {"gcc", "-g"}, "counted/odd_code.c")}},
            {"--event", "odd=readsOwnTable", "--event", "fine=afterTheBytes"});
        assertContains(recording.outcome().errors, "the event at readsOwnTable was not set");
        assertLacks(recording.outcome().errors, "afterTheBytes");
    }

    void callersSurviveJumps() {
        const Report report =
            Recording(steered("losesItsPlace"), {"-q", "calls"}).report({"--by", "routine,caller"});
        const auto calls = [&](const std::string& caller, const std::string& callee) {
            return report.value({{"caller", caller}, {"routine", callee}});
        };
        CPPUNIT_ASSERT_EQUAL(15.0, calls("losesItsPlace", "tick"));
        CPPUNIT_ASSERT_EQUAL(5.0, calls("losesItsPlace", "dives"));
        CPPUNIT_ASSERT_EQUAL(15.0, calls("dives", "dives"));
        CPPUNIT_ASSERT_EQUAL(5.0, calls("losesItsPlace", "compares"));
        CPPUNIT_ASSERT_EQUAL(5.0, calls("compares", "tick"));
        CPPUNIT_ASSERT_EQUAL(5.0, calls("yields", "tick"));
    }

    void aCollectorCanBeMeasured() {
        const Scratch scratch;
        const std::string inner = scratch.path("inner.pca");
        const Recording outer(collecting(steered("losesItsPlace"), inner, {"-q", "counts"}));
        assertStatus(0, outer.outcome());
        CPPUNIT_ASSERT_EQUAL(25.0, ticks(inner));
        CPPUNIT_ASSERT_EQUAL(std::string("[]"), runsOf(inner).at(0)["omissions"].text());
    }

    void countsSurvivePreemption() {
        const Recording recording(steered("isPreempted"), {"-q", "counts,calls"});
        assertStatus(0, recording.outcome());
        const double truth = std::stod(recording.outcome().output);
        CPPUNIT_ASSERT_EQUAL(truth, ticks(recording.datafile()));
        CPPUNIT_ASSERT_EQUAL(truth, recording.report({"-q", "calls", "--by", "routine,caller"})
                                        .value({{"routine", "tick"}, {"caller", "tickTimes"}}));
    }
};

CPPUNIT_TEST_SUITE_REGISTRATION(EventsTest);

}  // namespace pca::test
