// Disassembly of a real program, against objdump and against the plain reports.
#include <cppunit/extensions/HelperMacros.h>
#include <fmt/core.h>

#include <filesystem>
#include <sstream>

#include "tests/support/assertions.h"
#include "tests/support/paths.h"
#include "tests/support/recording.h"
#include "tests/support/skip.h"
#include "tests/system/source_tree.h"

namespace pca::test {
namespace {

const std::string header = R"(extern volatile long sink;
static inline __attribute__((always_inline)) void churn(long n) {
    for (long i = 0; i < n; i++)
        sink += i * i % 7;
}
)";

const std::string source = R"(#include <stdio.h>
#include <time.h>
#include "churn.h"
volatile long sink;
__attribute__((noinline)) void work(long n) {
    churn(n);
}
int main(int argc, char** argv) {
    do work(argc > 1 ? 1000 : 1000000); while (argc == 1 && clock() < 100000);
    if (argc > 5)
        puts("never");
}
)";

}  // namespace

class DisassemblyTest : public SourceTreeFixture {
    CPPUNIT_TEST_SUITE(DisassemblyTest);
    CPPUNIT_TEST(samplesStandAtObjdumpsInstructions);
    CPPUNIT_TEST(codepathsHaveTheirCountsAndStates);
    CPPUNIT_TEST(onlyTheSameBuildIsRead);
    CPPUNIT_TEST_SUITE_END();

    void build(const std::string& option = "-O1") const {
        tree.write("churn.h", header);
        tree.write("a.c", source);
        std::filesystem::create_directory(tree.path("bin"));
        outputOf(
            {.words = {"cc", "-g", "-O1", option, "-o", "bin/a", "a.c"}, .directory = tree.path()});
    }

    std::vector<Json> instructionsOf(const std::string& element) const {
        return Json::parse(pca({"source", "a.pca", element, "--disassemble", "--format", "json"})
                               .output)["rows"]
            .items();
    }

    std::string objdumpsAddresses(const std::string& routine) const {
        std::istringstream lines(
            outputOf({.words = {requireTool("objdump"), "--no-show-raw-insn",
                                "--disassemble=" + routine, tree.path("bin/a")}}));
        std::string addresses;
        for (std::string line; std::getline(lines, line);) {
            if (line.find(":\t") != std::string::npos)
                addresses += fmt::format("{:#x} ", std::stoul(line, nullptr, 16));
        }
        return addresses;
    }

    void samplesStandAtObjdumpsInstructions() {
        build();
        pca({"collect", "--interval", "2", "--", "bin/a"});
        const Report report(tree.path("a.pca"));
        std::string addresses;
        double sum = 0;
        for (const Json& row : instructionsOf("work")) {
            addresses += row["address"].text() + " ";
            sum += row["value"].number();
        }
        CPPUNIT_ASSERT_EQUAL(objdumpsAddresses("work"), addresses);
        CPPUNIT_ASSERT(sum > 0);
        assertNear("work", report.inclusive({{"routine", "work"}}), 1e-9, sum);

        double underCall = 0;
        for (const Json& row : instructionsOf("a.c:9")) {
            if (row["instruction"].text().ends_with("<work>"))
                underCall += row["inclusive"].number();
        }
        assertNear("the call", sum, 1e-9, underCall);
        const std::string inlined = pca({"source", "a.pca", "churn", "--disassemble"}).output;
        assertContains(inlined, "churn.h: sink += i * i % 7;");
        assertContains(inlined, "<sink>");
        assertLacks(inlined, " ret");
        assertContains(pca({"source", "a.pca", "churn.h"}).output, "4          sink += i * i % 7;");
    }

    void codepathsHaveTheirCountsAndStates() {
        build();
        pca({"collect", "-q", "coverage", "--", "bin/a", "short"});
        pca({"collect", "-q", "coverage", "--", "bin/a", "short"});
        double most = 0;
        for (const Json& row : instructionsOf("churn.h"))
            most = std::max(most, row["value"].number());
        CPPUNIT_ASSERT_EQUAL(2000.0, most);
        const std::vector<Json> never = instructionsOf("a.c:11");
        CPPUNIT_ASSERT_EQUAL(std::string("uncovered"), never.front()["state"].text());
        assertContains(pca({"source", "a.pca", "main", "--disassemble"}).output, "<puts@plt>");
        pca({"source", "a.pca", "--disassemble", "--metric", "covered,points", "--format", "csv"});
        pca({"anc", "add", "a.c:11", "--reason", "r"});
        CPPUNIT_ASSERT_EQUAL(std::string("accepted"),
                             instructionsOf("a.c:11").front()["state"].text());
    }

    void onlyTheSameBuildIsRead() {
        for (const char* option : {"-Wl,--build-id", "-Wl,--build-id=none"}) {
            build(option);
            pca({"collect", "-q", "counts", "--", "bin/a", "short"});
            std::filesystem::rename(tree.path("bin/a"), tree.path("kept"));
            const Words call{"source", "a.pca", "work", "--disassemble"};
            assertContains(pca(call, 1).errors, "No such file");
            build("-O2");
            assertContains(pca(call, 1).errors, "has been rebuilt");
            std::filesystem::rename(tree.path("kept"), tree.path("a"));
            assertContains(pca(call).output, "imul");
            std::filesystem::remove(tree.path("a"));
        }
        assertContains(pca({"source", "a.pca", "work", "--disassemble", "--run", "all"}, 1).errors,
                       "more than one build");
    }
};

CPPUNIT_TEST_SUITE_REGISTRATION(DisassemblyTest);

}  // namespace pca::test
