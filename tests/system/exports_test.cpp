// From a real run through ANC and a merge to the exports, whose totals must be the report's.
#include <cppunit/extensions/HelperMacros.h>
#include <fmt/core.h>

#include "tests/support/assertions.h"
#include "tests/support/paths.h"
#include "tests/support/recording.h"
#include "tests/support/skip.h"
#include "tests/system/source_tree.h"

namespace pca::test {
namespace {

const std::string source = R"(#include <stdio.h>
#define ROUTINE(name) static void name(void)
ROUTINE(dump) {
    puts("dump");
}
static int check(int n) {
    if (n > 5)
        return -1;
    if (n > 1)
        return -1;
    return 0;
}
int main(int argc, char** argv) {
    if (argc > 9)
        dump();  // LCOV_EXCL_LINE
    check(argc);
}
)";

}  // namespace

class ExportsTest : public SourceTreeFixture {
    CPPUNIT_TEST_SUITE(ExportsTest);
    CPPUNIT_TEST(acceptedCodeFollowsEditsIntoTheExports);
    CPPUNIT_TEST(routinesAloneAreTheirOpeningLines);
    CPPUNIT_TEST(wrongCallsWriteNothing);
    CPPUNIT_TEST_SUITE_END();

    void build(const std::string& text) const {
        tree.write("src/a.c", text);
        outputOf({.words = {"cc", "-g", "-o", "a", "src/a.c"}, .directory = tree.path()});
    }

    double total(const std::string& metric, const std::string& points) const {
        return Json::parse(pca({"report", "all.pca", "--metric", metric, "--points", points,
                                "--format", "json"})
                               .output)["total"]
            .number();
    }

    void acceptedCodeFollowsEditsIntoTheExports() {
        build(source);
        pca({"collect", "-q", "coverage", "--", "./a"});
        for (const char* element : {"a.c:8", "a.c:10", "dump"})
            pca({"anc", "add", element, "--reason", "r"});

        build("// moved\n\n" + source);
        pca({"collect", "-q", "coverage", "-o", "one.pca", "--", "./a"});
        pca({"collect", "-q", "coverage", "-o", "two.pca", "--", "./a", "x"});
        pca({"merge", "-o", "all.pca", "one.pca", "two.pca"});
        CPPUNIT_ASSERT_EQUAL(
            std::string("src/a.c:12 in check: r [stale: its code is now covered]\n"),
            pca({"anc", "list", "--stale", "--datafile", "all.pca"}).output);
        CPPUNIT_ASSERT_EQUAL(5.0, total("accepted", "lines"));

        pca({"export", "all.pca", "--to", "lcov", "-o", "a.info", "--fail-under", "100"});
        assertLacks(readFile(tree.path("a.info")), "DA:10,");
        assertContains(readFile(tree.path("a.info")), "\nDA:12,1\nDA:13,1\n");
        const std::string summary = outputOf(
            {.words = {requireTool("genhtml"), "--branch-coverage", "-o", "site", "a.info"},
             .directory = tree.path()});
        for (const auto& [points, word] :
             {std::pair("lines", "lines"), {"branches", "branches"}, {"routines", "functions"}}) {
            const double covered = total("covered", points);
            assertContains(summary, fmt::format("({:.0f} of {:.0f} {})", covered,
                                                covered + total("uncovered", points), word));
        }
        assertContains(pca({"export", "all.pca", "--to", "html"}).output,
                       "<span>ANC</span>    puts(");
        pca({"anc", "remove", "dump", "--datafile", "all.pca"});
        CPPUNIT_ASSERT_EQUAL(2.0, total("accepted", "lines"));
    }

    void routinesAloneAreTheirOpeningLines() {
        build(source);
        pca({"collect", "-q", "coverage", "--range", "routines", "--", "./a"});
        pca({"export", "a.pca", "--to", "lcov", "-o", "a.info"});
        const Outcome read = run({{requireTool("lcov"), "--summary", tree.path("a.info")}});
        assertStatus(0, read);
        assertContains(read.output + read.errors, "(2 of 3 lines)");
        assertContains(pca({"export", "a.pca", "--to", "cobertura"}).output,
                       R"(<coverage line-rate="0.66666667")");
    }

    void wrongCallsWriteNothing() {
        build(source);
        pca({"collect", "-q", "coverage", "--", "./a"});
        pca({"collect", "-o", "time.pca", "--", "./a"});
        const std::string datafile = readFile(tree.path("a.pca"));
        assertContains(pca({"export", "a.pca", "--to", "lcov", "-o", "a.pca"}, 1).errors,
                       "is a datafile");
        CPPUNIT_ASSERT(datafile == readFile(tree.path("a.pca")));
        assertContains(pca({"export", "a.pca"}, 2).errors, "lcov, cobertura, html");
        assertContains(pca({"export", "time.pca", "--to", "html"}, 1).errors,
                       "collect -q coverage");
        assertContains(
            pca({"export", "a.pca", "--to", "cobertura", "--fail-under", "99"}, 3).output,
            "</coverage>");
    }
};

CPPUNIT_TEST_SUITE_REGISTRATION(ExportsTest);

}  // namespace pca::test
