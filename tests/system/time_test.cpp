// Shares against what programs measured themselves, and totals against the kernel's accounts.
#include <cppunit/extensions/HelperMacros.h>
#include <sys/syscall.h>

#include "tests/support/assertions.h"
#include "tests/support/paths.h"
#include "tests/support/skip.h"
#include "tests/system/time_checks.h"
#include "tests/system/truth.h"

namespace pca::test {

class TimeTest : public CppUnit::TestFixture {
    CPPUNIT_TEST_SUITE(TimeTest);
    CPPUNIT_TEST(sharesOptimized);
    CPPUNIT_TEST(sharesUnoptimized);
    CPPUNIT_TEST(sharesStaticOptimized);
    CPPUNIT_TEST(sharesStaticUnoptimized);
    CPPUNIT_TEST(eachQueryAlone);
    CPPUNIT_TEST(workInStepWithTheTick);
    CPPUNIT_TEST(totalOfOneProcess);
    CPPUNIT_TEST(totalOfBriefThreads);
    CPPUNIT_TEST(totalOfBriefProcesses);
    CPPUNIT_TEST(childrenAreKnownBetweenRareLooks);
    CPPUNIT_TEST(totalOfParallelBuild);
    CPPUNIT_TEST(statesOfCompetingThreads);
    CPPUNIT_TEST_SUITE_END();

    // With the default interval, as an ordinary user who is denied perf events.
    static void checkShares(const std::string& program) {
        const Recording recording({.words = {testProgram(program)},
                                   .unprivileged = true,
                                   .refusedCalls = {SYS_perf_event_open}});
        assertStatus(0, recording.outcome());
        CPPUNIT_ASSERT_EQUAL(std::size_t{4}, truths(recording.outcome(), "elapsed").size());
        assertTimesMatchTruth(recording, "cpu");
        assertTimesMatchTruth(recording, "elapsed");
        assertStacksAreWhole(recording);
        CPPUNIT_ASSERT_EQUAL(std::string("[]"), recording.run()["omissions"].text());
        assertStatesFillLifetimes(recording);

        const auto cpu = truths(recording.outcome(), "cpu");
        const double tolerance = fivePoints * cpu.at("main");
        const Report system = recording.report({"--metric", "system", "--charge", "own-code"});
        assertSampledNear("system time of callKernel",
                          truths(recording.outcome(), "total").at("system"), tolerance,
                          system.value({{"routine", "callKernel"}}));
        assertSampledNear("time on the hottest line", cpu.at("compute"), tolerance,
                          recording.report({"--by", "line"})
                              .value({{"line", lineHolding("shares.c", "the hottest line")},
                                      {"module", sourcePath("tests/programs/shares.c")}}));
        assertSampledNear(
            "time that rest slept", 0.3, tolerance,
            recording
                .report({"-q", "elapsed", "--by", "routine,service", "--where", "state=blocked"})
                .value({{"routine", "rest"}, {"service", "clock_nanosleep"}}));
    }

    void sharesOptimized() { checkShares("shares"); }
    void sharesUnoptimized() { checkShares("shares-O0"); }
    void sharesStaticOptimized() { checkShares("shares-static"); }
    void sharesStaticUnoptimized() { checkShares("shares-static-O0"); }

    void eachQueryAlone() {
        for (const std::string query : {"cpu", "elapsed"}) {
            const Recording recording({.words = {testProgram("shares")}}, {"-q", query});
            CPPUNIT_ASSERT_EQUAL("[\"" + query + "\"]", recording.run()["queries"].text());
            assertTimesMatchTruth(recording, query);
        }
    }

    // Ticks alone would give a quarter of these samples, all at the same points of the bursts.
    void workInStepWithTheTick() {
        for (const char* mode : {"inStep", "inBursts"}) {
            const Recording recording({.words = {testProgram("periodic"), mode}},
                                      {"-q", "cpu", "--interval", "1"});
            const Report report = recording.report();
            for (const auto& [routine, seconds] : truths(recording.outcome(), "cpu")) {
                assertSampledNear(routine, seconds, fivePoints * report.total(),
                                  report.inclusive({{"routine", routine}}));
            }
            assertSampledBetween("samples a second", 800, 1300,
                                 report.json()["samples"].number() / report.total());
        }
    }

    static void checkTotals(const Recording& recording) {
        assertStatus(0, recording.outcome());
        const auto kernel = truths(recording.outcome(), "total");
        const double total = kernel.at("user") + kernel.at("system");
        assertNear("processor time", total, 0.02 * total, recording.report().total());
        for (const std::string metric : {"user", "system"}) {
            assertSampledNear(metric + " time", kernel.at(metric), fivePoints * total,
                              recording.report({"--metric", metric}).total());
        }
        assertBetween("wall time", kernel.at("wall"), recording.outcome().wallSeconds,
                      recording.run()["wall-time"].number());
        assertStatesFillLifetimes(recording);
    }

    static Command timed(const Words& words) {
        return launched({.words = words}, {testProgram("timed")});
    }

    void totalOfOneProcess() {
        checkTotals(Recording(timed({testProgram("kernel_half"), "inLongCalls"})));
    }

    void totalOfBriefThreads() {
        checkTotals(Recording(timed({testProgram("family"), "briefThreads"})));
    }

    void totalOfBriefProcesses() {
        checkTotals(
            Recording(timed({"sh", "-c", "for i in $(seq 300); do /bin/echo | cat; done"})));
    }

    void childrenAreKnownBetweenRareLooks() {
        const Recording recording({{"sh", "-c", "/bin/true; sleep 2.4; true"}},
                                  {"--interval", "60000"});
        CPPUNIT_ASSERT_EQUAL(std::string("[]"), recording.run()["omissions"].text());
    }

    void totalOfParallelBuild() {
        const Scratch scratch;
        scratch.write("Makefile",
                      ".PHONY: all\nall: $(addsuffix .o,$(shell seq 30))\n"
                      "%.o:\n"
                      "\tprintf '#include <stdio.h>\\nint f$*(void) { return puts(\"\"); }' >$*.c\n"
                      "\tgcc -O2 -c $*.c\n");
        Command build = timed({requireTool("make"), "-j2", "-C", scratch.path()});
        build.environment = {{"MAKEFLAGS", ""}, {"PATH", "/usr/bin:/bin"}};
        const Recording recording(build);
        checkTotals(recording);
        CPPUNIT_ASSERT(!readFile(scratch.path("30.o")).empty());

        std::size_t compilers = 0;
        double compiling = 0;
        const Report processes = recording.report({"--by", "process"});
        for (const Json& row : processes.rows()) {
            if (row["process"].text().find("cc1") == std::string::npos) continue;
            ++compilers;
            compiling += row["value"].number();
        }
        CPPUNIT_ASSERT_EQUAL(std::size_t{30}, compilers);
        assertBetween("the compiler's share", 0.3, 1, compiling / processes.total());
    }

    void statesOfCompetingThreads() {
        const Recording recording({.words = {testProgram("states")}});
        assertStatus(0, recording.outcome());
        assertStatesFillLifetimes(recording);
        const auto lifetimes = truths(recording.outcome(), "lifetime");
        CPPUNIT_ASSERT_EQUAL(std::size_t{4}, lifetimes.size());
        CPPUNIT_ASSERT(truths(recording.outcome(), "waiting").at("first") > 0.2);

        for (const auto& [thread, lifetime] : lifetimes) {
            const Report report =
                recording.report({"-q", "elapsed", "--by", "state", "--where", "thread=" + thread});
            for (const std::string state : {"running", "waiting", "blocked"}) {
                assertSampledNear(thread + " " + state,
                                  truths(recording.outcome(), state).at(thread),
                                  fivePoints * lifetime, report.value({{"state", state}}));
            }
        }
    }
};

CPPUNIT_TEST_SUITE_REGISTRATION(TimeTest);

}  // namespace pca::test
