#include <cppunit/extensions/HelperMacros.h>

#include <algorithm>

#include "common/base/error.h"
#include "common/datafile/reader.h"
#include "tests/support/assertions.h"
#include "tests/unit/made_charts.h"

namespace pca::test {
namespace {

MadeRun named(const std::string& name, const std::string& line,
              const Words& queries = {"cpu", "elapsed"}) {
    MadeRun run({line});
    run.start.name = name;
    run.start.queries = queries;
    return run;
}

Request ofRuns(const Words& runs) {
    Request request;
    request.runs = runs;
    return request;
}

// Inverts a byte in the payload of the first frame of this kind.
void damage(const MadeFile& file, FrameKind kind) {
    const DatafileReader reader(file.path());
    const auto frame = std::ranges::find(reader.frames(), kind, &FrameEntry::kind);
    std::string bytes = readFile(file.path());
    bytes.at(std::next(frame)->offset - 12) ^= '\xff';
    writeFile(file.path(), bytes);
}

}  // namespace

class RunsTest : public CppUnit::TestFixture {
    CPPUNIT_TEST_SUITE(RunsTest);
    CPPUNIT_TEST(theNewestRunThatHasTheQueryIsTheDefault);
    CPPUNIT_TEST(manyRunsAreNamedByRanges);
    CPPUNIT_TEST(aViewpointPicksTheQueryThatHasIt);
    CPPUNIT_TEST(eachFileGivesItsNewestRun);
    CPPUNIT_TEST(aRunWithoutItsStartShowsItsData);
    CPPUNIT_TEST(aDamagedFrameCostsOnlyWhatItHeld);
    CPPUNIT_TEST(theHeadingSaysWhatWasNotMeasured);
    CPPUNIT_TEST(theHeadingSuggestsAWayOn);
    CPPUNIT_TEST(idleThreadsDoNotBuryTheBusyOne);
    CPPUNIT_TEST(aThreadThatTheProgramWaitsForIsNotIdle);
    CPPUNIT_TEST(idleThreadsThatQueueToEndStayIdle);
    CPPUNIT_TEST(threadsThatTakeTurnsAreBoundByComputing);
    CPPUNIT_TEST_SUITE_END();

    void theNewestRunThatHasTheQueryIsTheDefault() {
        const MadeFile file;
        file.add(named("old", "1 a"));
        file.add(named("new", "2 b", {"elapsed"}));
        CPPUNIT_ASSERT_EQUAL(std::string("elapsed"), file.chart().request.query);
        assertRows("b 2", file.chart());
        assertRows("a 1", file.chart(tableBy("routine")));
        assertRows("a 1", file.chart(ofRuns({"old"})));
        assertRows("b 2, a 1", file.chart(ofRuns({"1", "2", "1"})));
        assertRows("1 1", file.chart(tableBy("run", {"run=old"}, "elapsed")));
        CPPUNIT_ASSERT_THROW(file.chart(ofRuns({"3"})), Error);
    }

    void manyRunsAreNamedByRanges() {
        const MadeFile file;
        for (int i = 0; i < 6; ++i) file.add(MadeRun({"1 a"}));
        assertContains(headingOf(file.chart(ofRuns({"6", "1", "2", "3", "5"}))),
                       "Runs 1 to 3, 5 to 6\n");
    }

    void aViewpointPicksTheQueryThatHasIt() {
        const MadeFile file({"1 a", "2 a | state=blocked"});
        assertRows("blocked 2, running 1", file.chart(tableBy("state", {}, "")));
        CPPUNIT_ASSERT_THROW(file.chart(tableBy("state")), UsageError);
    }

    void eachFileGivesItsNewestRun() {
        const MadeFile one({"1 a"});
        one.add(MadeRun({"2 b"}));
        const MadeFile other({"4 b"});
        const Model model({one.path(), other.path(), one.path(), "/nonexistent.pca"});
        assertRows("b 6", makeChart(model, {}));
        assertRows("b 6, a 1", makeChart(model, ofRuns({"all"})));
        assertRows("a 1", makeChart(model, ofRuns({one.path() + ":1"})));
        assertContains(headingOf(makeChart(model, {})), "skipped /nonexistent.pca: No such file");
    }

    void aRunWithoutItsStartShowsItsData() {
        const MadeFile file({"3 a", "2 a | state=blocked"});
        damage(file, FrameKind::runStart);
        assertRows("a 3", file.chart());
        assertRows("a 5", file.chart(tableBy("routine", {}, "elapsed")));
        assertContains(headingOf(file.chart()), "run 1 is partial");
    }

    void aDamagedFrameCostsOnlyWhatItHeld() {
        for (const auto& [kind, rows] : {std::pair(FrameKind::names, "(unknown in prog) 3"),
                                         {FrameKind::stacks, "(lost stack) 3"},
                                         {FrameKind::roster, "(lost image) 3"},
                                         {FrameKind::timeSlices, ""}}) {
            const MadeFile file({"3 a"});
            file.add(MadeRun({"4 b"}));
            damage(file, kind);
            assertRows(rows, file.chart(ofRuns({"1"})));
            assertContains(headingOf(file.chart(ofRuns({"1"}))), "1 damaged frame");
            assertRows("b 4", file.chart());
            assertLacks(headingOf(file.chart()), "damaged");
        }
    }

    void theHeadingSaysWhatWasNotMeasured() {
        MadeRun run = named("first", "1 a", {"cpu"});
        run.roster.omissions = {{"/usr/bin/sudo", "it is setuid"}};
        run.end.exitCode = 4;
        const MadeFile file;
        file.add(run);
        const std::string heading = headingOf(file.chart());
        assertContains(heading, "Run 1 \"first\" (complete, exit 4): /bin/prog");
        assertContains(heading, "Not measured: /usr/bin/sudo (it is setuid)");
        assertLacks(heading, "blocked 0");
    }

    void theHeadingSuggestsAWayOn() {
        const MadeFile file({"3 main@/a.c:1;sort!/lib/libc.so", "1 main@/a.c:2"});
        assertContains(headingOf(file.chart()), "75.0% is in libraries; --charge own-code");
        assertLacks(headingOf(file.chart(tableBy("routine", {}, "elapsed"))), "is in libraries");
        assertContains(headingOf(MadeFile({"1 <unsampled> | samples=0"}).chart()),
                       "No sample was taken");
    }

    void idleThreadsDoNotBuryTheBusyOne() {
        for (const std::string service : {"202", "0", "230"}) {
            Lines lines{"600 main;solve", "300 main;check",
                        "100 main;load | state=blocked service=0"};
            for (int thread = 2; thread <= 101; ++thread) {
                lines.push_back("1000 pool | state=blocked service=" + service +
                                " thread=" + std::to_string(thread));
            }
            const MadeFile file(lines);
            Request request = tableBy("routine", {}, "elapsed");
            const Chart chart = file.chart(request);
            assertRows("solve 600, check 300, load 100, pool 100000", chart);
            assertNear("the total", 101, 1e-9, chart.heading.totals.front().value);
            assertNear("the second bar", 0.5, 1e-9, chart.rows[1].bar);
            CPPUNIT_ASSERT(chart.rows[3].idle && !chart.rows[2].idle);
            assertContains(headingOf(chart),
                           "running 90.0%, waiting 0.0%, blocked 10.0%; 100 threads idle");
            assertContains(headingOf(chart), "Bound by computing");
            assertRows("idle 100000",
                       file.chart(tableBy("activity", {"activity!=busy"}, "elapsed")));
            request.sort = Sort::value;
            assertContains(rowsOf(file.chart(request)), "pool 100000, solve 600");
        }
    }

    void aThreadThatTheProgramWaitsForIsNotIdle() {
        const MadeFile reader({"5 main", "995 main | state=blocked service=0",
                               "1000 pool | state=blocked service=202 thread=2"});
        assertContains(
            headingOf(reader.chart()),
            "blocked 99.5%; 1 thread idle\nBound by I/O or other waits, chiefly in read");

        // sh -c 'sleep 0.6; compute'
        const MadeFile script({"1000 sh | state=blocked service=61",
                               "600 sleep | state=blocked service=230 thread=2",
                               "400 compute | thread=3 at=600"});
        assertContains(headingOf(script.chart()),
                       "running 40.0%, waiting 0.0%, blocked 60.0%; 1 thread idle\nBound partly");
    }

    void idleThreadsThatQueueToEndStayIdle() {
        const MadeFile file({"1000 solve", "700 pool | state=blocked service=202 thread=2",
                             "300 pool | state=waiting thread=2"});
        assertContains(headingOf(file.chart()), "running 100.0%, waiting 0.0%, blocked 0.0%");
        assertRows("running busy 1000, blocked idle 700, waiting idle 300",
                   file.chart(tableBy("state,activity", {}, "elapsed")));
    }

    void threadsThatTakeTurnsAreBoundByComputing() {
        Lines lines;
        for (int thread = 1; thread <= 10; ++thread) {
            lines.push_back("100 work | thread=" + std::to_string(thread));
            lines.push_back("900 lock | state=blocked service=202 thread=" +
                            std::to_string(thread));
        }
        assertContains(headingOf(MadeFile(lines).chart()), "Bound by computing, on 1.0 processors");
    }
};

CPPUNIT_TEST_SUITE_REGISTRATION(RunsTest);

}  // namespace pca::test
