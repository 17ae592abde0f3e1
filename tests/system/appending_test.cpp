// A run is never lost: not to another writer, nor to damage at the end of the file.
#include <cppunit/extensions/HelperMacros.h>

#include <deque>
#include <filesystem>

#include "tests/support/assertions.h"
#include "tests/support/paths.h"
#include "tests/system/time_checks.h"

namespace pca::test {

class AppendingTest : public CppUnit::TestFixture {
    CPPUNIT_TEST_SUITE(AppendingTest);
    CPPUNIT_TEST(defaultDatafileIsNamedAfterProgram);
    CPPUNIT_TEST(eightCollectorsShareNewFile);
    CPPUNIT_TEST(cutTailIsReadAndAppendedTo);
    CPPUNIT_TEST(runsAreEditedBesideWriters);
    CPPUNIT_TEST(runOutlivesDeletionOfItsFile);
    CPPUNIT_TEST_SUITE_END();

    static Command working(const std::string& datafile, const std::string& name) {
        return collecting({.words = {testProgram("family"), "works"}}, datafile,
                          {"--interval", "4", "--name", name});
    }

    static void assertIntact(const std::string& datafile, const Json& run) {
        CPPUNIT_ASSERT_EQUAL(std::string("complete"), run["state"].text());
        assertSampledNear(
            "time in " + run["name"].text(), 0.2, 0.02,
            Report(datafile, {"--run", run["run"].text()}).inclusive({{"routine", "works"}}));
    }

    void defaultDatafileIsNamedAfterProgram() {
        const Scratch scratch;
        const Command command{.words = {pcaPath(), "collect", "--", testProgram("family"), "works"},
                              .directory = scratch.path()};
        const Outcome first = run(command);
        assertStatus(0, first);
        assertContains(first.errors, "pca report family.pca");
        const std::string before = readFile(scratch.path("family.pca"));

        outputOf(command);
        CPPUNIT_ASSERT(readFile(scratch.path("family.pca")).starts_with(before));
        const std::vector<Json> runs = runsOf(scratch.path("family.pca"));
        CPPUNIT_ASSERT_EQUAL(std::size_t{2}, runs.size());
        CPPUNIT_ASSERT_EQUAL(std::string(R"(["cpu","elapsed"])"), runs[1]["queries"].text());
    }

    void eightCollectorsShareNewFile() {
        const Scratch scratch;
        const std::string datafile = scratch.path("shared.pca");
        std::deque<Process> collectors;
        std::map<std::string, int> timesFound;
        for (int i = 0; i < 8; ++i) {
            const std::string name = "writer " + std::to_string(i);
            collectors.emplace_back(working(datafile, name));
            timesFound[name] = 0;
        }
        for (Process& collector : collectors) assertStatus(0, collector.wait());

        for (const Json& run : runsOf(datafile)) {
            ++timesFound.at(run["name"].text());
            assertIntact(datafile, run);
        }
        for (const auto& [name, times] : timesFound) CPPUNIT_ASSERT_EQUAL_MESSAGE(name, 1, times);
    }

    // Both collectors are at work, since their programs wait for a file that comes last.
    void runsAreEditedBesideWriters() {
        const Scratch scratch;
        const std::string datafile = scratch.path("shared.pca");
        outputOf(working(datafile, "old"));
        std::deque<Process> collectors;
        for (const char* name : {"kept", "dropped"}) {
            collectors.emplace_back(collecting(
                {.words = {"sh", "-c",
                           R"(echo begun; until [ -e "$1" ]; do sleep 0.01; done; "$0" works)",
                           testProgram("family"), scratch.path("go")}},
                datafile, {"--interval", "4", "--name", name}));
            collectors.back().awaitOutput("begun");
            eventually("its run", [&] { return runsOf(datafile).size() > collectors.size(); });
        }
        const auto edit = [&](const char* option, const std::string& value) {
            outputOf({.words = {pcaPath(), "runs", datafile, option, value}});
        };
        edit("--remove", "old,dropped");
        scratch.write("go", "");
        while (!collectors.front().hasEnded()) edit("--rename", "2=renamed");
        edit("--rename", "2=renamed");
        for (Process& collector : collectors) assertStatus(0, collector.wait());

        const std::vector<Json> runs = runsOf(datafile);
        CPPUNIT_ASSERT_EQUAL(std::size_t{1}, runs.size());
        CPPUNIT_ASSERT_EQUAL(std::string("renamed"), runs[0]["name"].text());
        assertIntact(datafile, runs[0]);
        CPPUNIT_ASSERT_EQUAL(std::string(), run({.words = {pcaPath(), "runs", datafile}}).errors);
    }

    void runOutlivesDeletionOfItsFile() {
        const Scratch scratch;
        const std::string datafile = scratch.path("doomed.pca");
        outputOf(working(datafile, "deleted on purpose"));
        outputOf(collecting({.words = {"sh", "-c", R"("$0" works && sleep 0.2 && rm "$1")",
                                       testProgram("family"), datafile}},
                            datafile, {"--interval", "4", "--name", "cleaner"}));

        const std::vector<Json> runs = runsOf(datafile);
        CPPUNIT_ASSERT_EQUAL(std::size_t{1}, runs.size());
        CPPUNIT_ASSERT_EQUAL(std::string("cleaner"), runs[0]["name"].text());
        assertIntact(datafile, runs[0]);
    }

    void cutTailIsReadAndAppendedTo() {
        const Scratch scratch;
        const std::string whole = scratch.path("whole.pca");
        outputOf(working(whole, "first"));
        const std::size_t firstSize = std::filesystem::file_size(whole);
        outputOf(working(whole, "second"));
        const std::string bytes = readFile(whole);

        for (const std::size_t size :
             {firstSize + 3, (firstSize + bytes.size()) / 2, bytes.size() - 1}) {
            const std::string cut = scratch.write("cut.pca", bytes.substr(0, size));
            const Outcome report = run({.words = {pcaPath(), "report", cut, "--run", "all"}});
            assertStatus(0, report);
            assertContains(report.output, "works");
            assertContains(report.errors, "pca: ");

            outputOf(working(cut, "third"));
            const std::vector<Json> runs = runsOf(cut);
            CPPUNIT_ASSERT_EQUAL(std::string("third"), runs.back()["name"].text());
            assertIntact(cut, runs.front());
            assertIntact(cut, runs.back());
            if (runs.size() == 3) {
                CPPUNIT_ASSERT_EQUAL(std::string("partial"), runs[1]["state"].text());
            }
        }
    }
};

CPPUNIT_TEST_SUITE_REGISTRATION(AppendingTest);

}  // namespace pca::test
