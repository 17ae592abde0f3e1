#include <cppunit/extensions/HelperMacros.h>

#include "analyzer/chart/zoom.h"
#include "tests/support/assertions.h"
#include "tests/support/json.h"
#include "tests/unit/made_charts.h"

namespace pca::test {
namespace {

// main calls tick in a loop of 10, and puts once. Someone calls tick 5 more times by pointer.
const Lines loop{
    "main@/src/a.c:10 | entries=1",
    " 10*3 11*2 | runs=1",
    " 11*2 | runs=11 branch=3 fall=10",
    " 12*2 | runs=10 call=tick",
    " 11 | runs=10",
    " 13*2 | runs=1 call=?",
    " 14*2 | runs=1",
    "tick@/src/b.c:1 | entries=15",
    " 1*2 2*3 3*2 | runs=15",
    "spare@/src/b.c:5",
    " 5 6",
};

Request countsBy(const std::string& viewpoints, const Words& filters = {},
                 const std::string& metric = "count") {
    Request request = tableBy(viewpoints, filters, "counts");
    request.metrics = {metric};
    return request;
}

}  // namespace

class CountsTest : public CppUnit::TestFixture {
    CPPUNIT_TEST_SUITE(CountsTest);
    CPPUNIT_TEST(aCountIsEntriesOrExecutions);
    CPPUNIT_TEST(callsComeFromExitsAndTargets);
    CPPUNIT_TEST(copiesOfALineAddUp);
    CPPUNIT_TEST(aSplitOffPartIsNoSecondCall);
    CPPUNIT_TEST(aBreakSkipsWhatFollows);
    CPPUNIT_TEST(laggingSnapshotsAreMadeUp);
    CPPUNIT_TEST(whatHadNoProbesHasNamedRows);
    CPPUNIT_TEST(missingProbesAreExplained);
    CPPUNIT_TEST(theCallTreeIsExact);
    CPPUNIT_TEST(eventsDivideTime);
    CPPUNIT_TEST(queriesCorrelateAcrossRuns);
    CPPUNIT_TEST(zoomingReachesCodepaths);
    CPPUNIT_TEST_SUITE_END();

    void aCountIsEntriesOrExecutions() {
        const MadeFile file(MadeRun::ofCounts(loop));
        assertRows("tick 15, main 1", file.chart(countsBy("routine")));
        assertRows("b.c 15, a.c 1", file.chart(countsBy("module")));
        assertRows("t1 101 16", file.chart(countsBy("thread")));
        assertRows("a.c:11 11, a.c:12 10, a.c:10 1, a.c:13 1, a.c:14 1",
                   file.chart(countsBy("line", {"routine=main"})));
        assertRows("t1 101 11", file.chart(countsBy("thread", {"line=a.c:11"})));
        assertRows("a.c:11#1 11, a.c:11#2 10", file.chart(countsBy("codepath", {"line=11"})));
        assertRows("tick 105, main 61", file.chart(countsBy("routine", {}, "instructions")));
        assertRows("a.c:10#1 5",
                   file.chart(countsBy("codepath", {"codepath=a.c:10#1"}, "instructions")));

        const Json json = Json::parse(file.pca("report", {"--format", "json"}).output);
        CPPUNIT_ASSERT_EQUAL(std::string("executions 16 15"),
                             json["unit"].text() + " " + json["total"].text() + " " +
                                 json["rows"].items().at(0)["value"].text());
        CPPUNIT_ASSERT(!json["rows"].items().at(0).has("inclusive"));
    }

    void callsComeFromExitsAndTargets() {
        const MadeFile file(MadeRun::ofCounts(loop));
        assertRows("a.c:12 10, a.c:13 1", file.chart(countsBy("line", {}, "calls-made")));
        assertRows("main 10, (no direct call) 5", file.chart(countsBy("caller", {"routine=tick"})));
        Request request = countsBy("line");
        request.up = 1;
        assertRows("a.c:12 10, (no direct call) 6", file.chart(request));
        assertStatus(2, file.pca("report", {"-q", "counts", "--by", "caller,line"}));

        const MadeFile tail(
            MadeRun::ofCounts({"f@a.c:1 | entries=9", " 2 | runs=9 branch=3 fall=5", " 3 | runs=5",
                               "g@a.c:5 | entries=4", " 6 | runs=4"}));
        assertRows("f 4", tail.chart(countsBy("caller", {"routine=g"})));
    }

    void copiesOfALineAddUp() {
        const MadeFile file(MadeRun::ofCounts({
            "f@a.c:1 | entries=2",
            " sq@a.h:7#1 sq@a.h:7#2 ~3 | runs=2",
            " sq@a.h:7#1 | runs=5",
            "g@a.c:9 | entries=1",
            " sq@a.h:7#1 | runs=1",
        }));
        assertRows("a.h:7 8, a.c:1 2, a.c:9 1", file.chart(countsBy("line")));
        assertRows("f 2, g 1", file.chart(countsBy("routine")));
    }

    void aSplitOffPartIsNoSecondCall() {
        const Lines code{"f@a.c:1 | entries=5",
                         " 2 | runs=5 branch=3 fall=2",
                         " 3 | runs=2",
                         "f@a.c:1 | entries=3 generated=2",
                         " 1*0 4 | runs=3 call=g",
                         "g@a.c:9 | entries=3",
                         " 9*0 10 | runs=30"};
        const MadeFile file(MadeRun::ofCounts(code));
        assertRows("f 5, g 3", file.chart(countsBy("routine")));
        assertRows("f 3", file.chart(countsBy("routine", {}, "calls-made")));
        assertRows("a.c:10 30, a.c:9 3", file.chart(countsBy("line", {"routine=g"})));

        MadeRun traced =
            MadeRun::ofCalls({"5 f@a.c:1", "3 f@a.c:1;f@a.c:4", "3 f@a.c:1;f@a.c:4;g@a.c:9"});
        const MadeRun counted = MadeRun::ofCounts(code);
        traced.maps = counted.maps;
        traced.probes = counted.probes;
        traced.maps.begin()->second.bodies.entry[1] = traced.stacks.address[1];
        traced.probes.front().body[1] = traced.stacks.address[1];
        Request request = tableBy("routine", {}, "calls");
        request.kind = ChartKind::tree;
        assertRows("f 5/8, .g 3", MadeFile(traced).chart(request));
    }

    void aBreakSkipsWhatFollows() {
        const MadeFile file(
            MadeRun::ofCounts({"f@a.c:1 | entries=3", " 2*2 3*2 4*2 | runs=3 call=? broken=2"}));
        assertRows("a.c:1 3, a.c:2 3, a.c:3 3, a.c:4 2", file.chart(countsBy("line")));
        assertRows("f 14", file.chart(countsBy("routine", {}, "instructions")));
        assertRows("f 2", file.chart(countsBy("routine", {}, "calls-made")));
    }

    // The first snapshot has a jump that seems taken, and sees line 3 before line 2's second piece.
    void laggingSnapshotsAreMadeUp() {
        MadeRun run = MadeRun::ofCounts(
            {"f@a.c:1 | entries=4,2", " 2 | runs=4,2 branch=2 fall=3,3", " 2 3 | runs=3,3", " 4"});
        run.events = {{1000}, {"late"}};
        const MadeFile file(run);
        assertRows("(no event) 4, late 2", file.chart(countsBy("event", {"line=2"})));
        assertRows("a.c:2#1 taken 0, a.c:2#1 not taken 1",
                   file.chart(tableBy("branch", {"event!=late"}, "coverage")));
    }

    void whatHadNoProbesHasNamedRows() {
        const MadeFile file(MadeRun::ofCounts(
            {"f@a.c:1 | entries=2", " 2 | runs=2 call=g", "g@a.c:5 | probing=4", " 6"}));
        const Chart chart = file.chart(countsBy("routine"));
        assertRows("f 2, (not instrumented: holds data) 0", chart);
        assertContains(headingOf(chart), "g (holds data)");
        assertRows("(no direct call) 2, (not instrumented: holds data) 0",
                   file.chart(countsBy("caller")));
        assertRows("f 2", file.chart(countsBy("routine", {"routine=f"})));
        assertContains(file.pca("report", {"--format", "json"}).output,
                       R"("not-instrumented":[{"routine":"g")");
    }

    void missingProbesAreExplained() {
        const MadeFile routines(MadeRun::ofCounts({"f@a.c:1 | entries=2 probing=1", " 2"}));
        assertRows("f 2", routines.chart(countsBy("routine")));
        for (const Outcome& outcome :
             {routines.pca("report", {"--by", "line"}), routines.pca("source", {"f"}),
              routines.pca("report", {"--points", "lines"})}) {
            assertStatus(1, outcome);
            assertContains(outcome.errors, "--range lines");
        }
        assertContains(routines.pca("report", {"-q", "coverage"}).output, "100.0% of routines");
        assertContains(routines.pca("tree").errors, "pca collect -q calls");

        MadeRun stripped = MadeRun::ofCounts({});
        stripped.probes.clear();
        stripped.roster.images.front().hasLines = false;
        const Outcome outcome = MadeFile(stripped).pca("report", {"-q", "coverage"});
        assertStatus(1, outcome);
        assertContains(outcome.errors, "/bin/prog has no line information");

        MadeRun unmapped = MadeRun::ofCounts(loop);
        unmapped.maps.clear();
        assertContains(MadeFile(unmapped).pca("report").errors, "missing or damaged");
    }

    void theCallTreeIsExact() {
        const MadeFile file(MadeRun::ofCalls(
            {"1 main", "2 main;a", "5 main;a;a", "7 main;a;b", "3 main;a;b;a", "1 main;b"}));
        Request request = tableBy("routine", {}, "calls");
        assertRows("a 10/17, b 8/11, main 1/19", file.chart(request));
        assertRows("a 5, b 3, main 2/17", file.chart(tableBy("caller", {"routine=a"}, "calls")));
        request.metrics = {"calls-made"};
        assertRows("a 12/15, main 3/18, b 3", file.chart(request));
        request.metrics.clear();
        request.kind = ChartKind::tree;
        const Chart tree = file.chart(request);
        assertRows("main 1/19, .a 7/17, ..b 7/10, ...a 3, .b 1", tree);
        assertContains(tree.rows.at(3).cells.at(3), "a (recursive)");
    }

    void eventsDivideTime() {
        MadeRun run({"10 a", "10 b", "100 c | state=blocked samples=10"});
        run.events = {{12'000, 50'000, 90'000}, {"x", "y", "x"}};
        const MadeFile file(run);
        assertRows("(no event) a 10, x b 10", file.chart(tableBy("event,routine")));
        const Chart elapsed = file.chart(tableBy("event", {}, "elapsed"));
        assertRows("x 70, y 40, (no event) 10", elapsed);
        CPPUNIT_ASSERT_EQUAL(std::uint64_t{12}, elapsed.heading.totals.front().samples);
    }

    void queriesCorrelateAcrossRuns() {
        const MadeFile file(Lines{"30 main@/src/a.c:12;tick@/src/b.c:2"});
        file.add(MadeRun::ofCounts(loop));
        const Json json =
            Json::parse(file.pca("report", {"--metric", "cpu:time,counts:count,coverage:uncovered",
                                            "--format", "json"})
                            .output);
        CPPUNIT_ASSERT_EQUAL(
            std::string(R"({"counts:count":15,"coverage:uncovered":0,"cpu:time":0.03})"),
            json["rows"].items().at(0)["values"].text());
        CPPUNIT_ASSERT_EQUAL(2.0, json["totals"]["coverage:uncovered"].number());
        CPPUNIT_ASSERT_EQUAL(0.03, json["wall-time"].number());
    }

    void zoomingReachesCodepaths() {
        const MadeFile file(MadeRun::ofCounts(loop));
        for (const char* query : {"counts", "coverage"}) {
            Chart chart = file.chart(tableBy("image", {}, query));
            while (const auto next = zoomIn(chart, chart.rows.at(0))) chart = file.chart(*next);
            CPPUNIT_ASSERT(chart.request.viewpoints == std::vector{Viewpoint::codepath});
            CPPUNIT_ASSERT(file.chart(sourceOf(chart, chart.rows.at(0)).value()).hasMarks);
            CPPUNIT_ASSERT(zoomOut(chart).value().viewpoints == std::vector{Viewpoint::line});
        }
    }
};

CPPUNIT_TEST_SUITE_REGISTRATION(CountsTest);

}  // namespace pca::test
