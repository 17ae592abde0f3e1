#include <cppunit/extensions/HelperMacros.h>
#include <sys/stat.h>

#include "analyzer/chart/zoom.h"
#include "common/base/error.h"
#include "tests/support/assertions.h"
#include "tests/unit/made_charts.h"

namespace pca::test {
namespace {

Request treeBy(const std::string& viewpoints, bool callers = false) {
    Request request = tableBy(viewpoints);
    request.kind = ChartKind::tree;
    request.callers = callers;
    return request;
}

Request sourceNamed(const std::string& element) {
    Request request;
    request.kind = ChartKind::source;
    request.element = element;
    return request;
}

const std::string program =
    "int work(void) {\n\tspin();\n\treturn 1;\n}\n\nint main(void) {\n    work();\n}\n";

// `program` as a.c, with samples in it.
void addProgram(const MadeFile& file, const std::string& text, bool keep = false) {
    const std::string path = file.scratch().write("src/a.c", text);
    MadeRun run(
        {"30 main@" + path + ":7;work@" + path + ":2", "5 main@" + path + ":7;puts!/lib/libc.so"});
    for (RoutineName& routine : run.names.begin()->second.routines)
        routine.line = routine.name == "work" ? 1 : 6;
    run.builtFrom(path, text, keep);
    file.add(run);
}

std::string textOf(const Chart& chart) {
    std::string text;
    for (const Row& row : chart.rows) {
        if (row.kind == Row::Kind::item) text += row.cells.back() + "\n";
    }
    return text;
}

std::string failureOf(const MadeFile& file, const Request& request) {
    try {
        return "no failure, but " + rowsOf(file.chart(request));
    } catch (const Error& error) {
        return error.what();
    }
}

}  // namespace

class TreeAndSourceTest : public CppUnit::TestFixture {
    CPPUNIT_TEST_SUITE(TreeAndSourceTest);
    CPPUNIT_TEST(stacksMergeByRoutine);
    CPPUNIT_TEST(recursionIsFoldedAndLosesNoRoutine);
    CPPUNIT_TEST(deepStacksCostNoMoreThanTheirSize);
    CPPUNIT_TEST(elementsNameRoutinesModulesAndLines);
    CPPUNIT_TEST(theOptionsOfAReportApplyToSource);
    CPPUNIT_TEST(anElementThatMatchesNothingGetsCauseAndCure);
    CPPUNIT_TEST(changedAndMissingSourceIsSaidToBe);
    CPPUNIT_TEST(keptSourceComesFirst);
    CPPUNIT_TEST(sourceReadsAlikeHoweverItWasSaved);
    CPPUNIT_TEST(zoomingGoesInAndBack);
    CPPUNIT_TEST_SUITE_END();

    void stacksMergeByRoutine() {
        const MadeFile file({"3 main@/a.c:1;a;c", "4 main@/a.c:2;a;c", "10 main@/a.c:3;b;c",
                             "1 main@/a.c:3 | thread=2"});
        const Chart tree = file.chart(treeBy("routine"));
        assertRows("main 1/18, .b 0/10, ..c 10, .a 0/7, ..c 7", tree);
        CPPUNIT_ASSERT_EQUAL(std::size_t{4}, tree.rows[0].descendants);
        CPPUNIT_ASSERT_EQUAL(std::size_t{1}, tree.rows[3].descendants);
        CPPUNIT_ASSERT_EQUAL(std::size_t{2}, tree.hottestRow.value());
        assertRows("c 17, .b 0/10, ..main 0/10, .a 0/7, ..main 0/7, main 1",
                   file.chart(treeBy("routine", true)));
        assertRows("t1 101 0/17, .a.c 0/17, ..(no line information) 17, t2 102 0/1, .a.c 1",
                   file.chart(treeBy("thread,module")));

        Request request = treeBy("routine");
        request.top = 2;
        assertRows("main 1/18, .b 0/10, rest 17", file.chart(request));
    }

    void recursionIsFoldedAndLosesNoRoutine() {
        const MadeFile file({"8 main;a;a;a;leaf", "4 main;b;c;b;c;b;c;b", "2 main;d;e;f;d;e;g"});
        assertRows(
            "main 0/14, .a 0/8, ..leaf 8, .b 0/4, ..c 0/4, ...b 4, .d 0/2, ..e 0/2, ...f 0/2, "
            "....d 0/2, .....e 0/2, ......g 2",
            file.chart(treeBy("routine")));
    }

    // With a sample at every depth, anything that walked each stack would take minutes.
    void deepStacksCostNoMoreThanTheirSize() {
        constexpr std::uint32_t depth = 100'000;
        for (const bool isRecursive : {true, false}) {
            MadeRun run({"1 main;a;b"});
            Names& names = run.names.begin()->second;
            for (std::uint32_t node = 3; node < depth; ++node) {
                names.routines.push_back({"f" + std::to_string(node), ""});
                names.address.push_back(FileAddress{node});
                names.depth.push_back(1);
                names.routine.push_back(node);
                names.module.push_back(noIndex);
                names.line.push_back(0);
                run.stacks.parent.push_back(node);
                run.stacks.image.push_back(1);
                run.stacks.address.push_back(FileAddress{isRecursive ? 2 - node % 2 : node});
                run.slices.stack.push_back(node + 1);
            }
            const std::size_t count = run.slices.stack.size();
            run.slices = {std::vector(count, 1U),
                          std::vector(count, 1000UL),
                          std::vector(count, 1000UL),
                          run.slices.stack,
                          std::vector(count, ThreadState::user),
                          std::vector(count, noService),
                          std::vector(count, 1U)};
            const MadeFile file;
            file.add(run);
            const Model model({file.path()});
            Request request = tableBy("routine", {"routine=a"});
            assertNear("the time under a", 0.001 * count, 1e-6,
                       makeChart(model, request).rows.at(0).amounts[0].inclusive);
            CPPUNIT_ASSERT_EQUAL(std::size_t{isRecursive ? 4 : depth},
                                 makeChart(model, treeBy("routine")).rows.size());
            request = treeBy("routine", true);
            request.top = 100;
            assertContains(rowsOf(makeChart(model, request)),
                           isRecursive ? "main" : "(further callers)");
        }
    }

    void elementsNameRoutinesModulesAndLines() {
        const MadeFile file;
        addProgram(file, program);
        assertRows("a.c:1 0, a.c:2 30, a.c:3 0, a.c:4 0", file.chart(sourceNamed("work")));
        assertRows("a.c:6 0, a.c:7 0/35, a.c:8 0", file.chart(sourceNamed("m??n")));
        assertRows("a.c:2 30, a.c:3 0", file.chart(sourceNamed("src/a.c:2-3")));
        assertRows("a.c:7 0/35", file.chart(sourceNamed("*.c:7")));
        const Chart whole = file.chart(sourceNamed("a.c"));
        CPPUNIT_ASSERT_EQUAL(std::size_t{1 + 8}, whole.rows.size());
        CPPUNIT_ASSERT_EQUAL(std::string("        spin();"),
                             whole.rows.at(whole.hottestRow.value()).cells.back());
        CPPUNIT_ASSERT(whole.heading.warnings.empty());
        assertRows(rowsOf(whole), file.chart(sourceNamed("")));
    }

    void theOptionsOfAReportApplyToSource() {
        const MadeFile file;
        addProgram(file, program);
        Request request = sourceNamed("a.c");
        request.top = 1;
        assertRows("a.c:1 0, a.c:2 30, a.c:3 0, a.c:4 0, rest 0", file.chart(request));
        request.sort = Sort::value;
        request.charge = Charge::ownCode;
        request.viewpoints = {Viewpoint::thread};
        assertRows("a.c:2 30, a.c:2 t1 101 30, rest 5", file.chart(request));
    }

    void anElementThatMatchesNothingGetsCauseAndCure() {
        const MadeFile file;
        addProgram(file, program);
        assertContains(failureOf(file, sourceNamed("WOR")),
                       "no routine or module matches 'WOR'; there is work");
        assertContains(failureOf(file, sourceNamed("puts")),
                       "puts in /lib/libc.so has no line information; build it with -g");
        assertContains(failureOf(file, sourceNamed("a.c:50")), "the module ends at line 8");
        assertContains(failureOf(file, sourceNamed("a.c:5-2")), "a range goes up");
        assertContains(failureOf(MadeFile({"1 main"}), sourceNamed("a.c")), "with -g");
    }

    void changedAndMissingSourceIsSaidToBe() {
        const MadeFile file;
        addProgram(file, program);
        const std::string path = file.scratch().write("src/a.c", "// edited\n" + program);
        assertContains(headingOf(file.chart(sourceNamed("work"))), "a.c has changed since the run");
        CPPUNIT_ASSERT_EQUAL(0, std::remove(path.c_str()));
        assertContains(headingOf(file.chart(sourceNamed("a.c"))), "the source is missing");
        assertRows("a.c:2 30, a.c:7 0/35", file.chart(sourceNamed("a.c")));
        CPPUNIT_ASSERT_EQUAL(0, mkfifo(path.c_str(), 0600));
        assertContains(headingOf(file.chart(sourceNamed("a.c"))), "not a regular file");
    }

    void keptSourceComesFirst() {
        const MadeFile file;
        addProgram(file, program, true);
        file.scratch().write("src/a.c", "something else\n");
        const Chart chart = file.chart(sourceNamed("work"));
        assertContains(textOf(chart), "spin();");
        CPPUNIT_ASSERT(chart.heading.warnings.empty());
    }

    void sourceReadsAlikeHoweverItWasSaved() {
        for (const char* text : {"// café\nx;\n", "\xef\xbb\xbf// café\r\nx;\r\n", "// caf\xe9\nx;",
                                 "// café\rx;\r"}) {
            const MadeFile file;
            addProgram(file, text);
            CPPUNIT_ASSERT_EQUAL(std::string("// café\nx;\n"),
                                 textOf(file.chart(sourceNamed("a.c:1-2"))));
        }
    }

    void zoomingGoesInAndBack() {
        const MadeFile file(
            {"5 f*@/a.c:1", "4 f*@/a.c:2", "3 f*@/b.c:1", "2 fg@/a.c:9", "1 g!/lib/c.so"});
        std::vector<Chart> charts{file.chart(tableBy("image"))};
        while (const auto closer = zoomIn(charts.back(), charts.back().rows.at(0)))
            charts.push_back(file.chart(*closer));
        CPPUNIT_ASSERT_EQUAL(std::size_t{4}, charts.size());
        assertRows("a.c 11, b.c 3", charts[1]);
        assertRows("f* 9, fg 2", charts[2]);
        assertRows("a.c:1 5, a.c:2 4", charts[3]);
        for (std::size_t i = 1; i < charts.size(); ++i)
            CPPUNIT_ASSERT(zoomOut(charts[i]) == charts[i - 1].request);
        CPPUNIT_ASSERT(!zoomOut(charts[0]));
        assertRows("a.c:1 5, a.c:2 4", file.chart(sourceOf(charts[2], charts[2].rows[0]).value()));
        CPPUNIT_ASSERT(!sourceOf(charts[0], charts[0].rows[0]));
    }
};

CPPUNIT_TEST_SUITE_REGISTRATION(TreeAndSourceTest);

}  // namespace pca::test
