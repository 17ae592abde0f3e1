// Every system call, and no other.
#include <cppunit/extensions/HelperMacros.h>
#include <sys/resource.h>

#include <algorithm>
#include <cmath>
#include <filesystem>

#include "tests/support/assertions.h"
#include "tests/support/paths.h"
#include "tests/support/recording.h"
#include "tests/system/strace_log.h"
#include "tests/system/truth.h"

namespace pca::test {

class ServicesTest : public CppUnit::TestFixture {
    CPPUNIT_TEST_SUITE(ServicesTest);
    CPPUNIT_TEST(callsEqualStracesInADynamicProgram);
    CPPUNIT_TEST(callsEqualStracesInAStaticProgram);
    CPPUNIT_TEST(theListRunsFromTheLoaderToTheExit);
    CPPUNIT_TEST(aSleepLastsAsLongAsItWasAsked);
    CPPUNIT_TEST(noCallOfAFloodIsDropped);
    CPPUNIT_TEST(aFullDiskEndsOnlyTheCollection);
    CPPUNIT_TEST(callsAndCountsShareARun);
    CPPUNIT_TEST_SUITE_END();

    Scratch scratch_;

    Command transfers(const std::string& mode, const std::string& variant = "") const {
        return {.words = {testProgram("transfers" + variant), mode}, .directory = scratch_.path()};
    }

    static std::string textOf(const Tallies& tallies) {
        std::string text;
        for (const auto& [name, count] : tallies)
            text += name + " " + std::to_string(std::lround(count)) + ", ";
        return text;
    }

    static void assertCallsEqualStraces(const Command& program, const std::string& queries) {
        const StraceLog truth(program);
        const Recording recording(program, {"-q", queries});
        for (const auto& [metric, expected] :
             {std::pair("calls", truth.calls), std::pair("errors", truth.errors)}) {
            Tallies found;
            for (const Json& row : recording.report({"--metric", metric, "--by", "service"}).rows())
                found[row["service"].text()] = row["value"].number();
            CPPUNIT_ASSERT_EQUAL_MESSAGE(program.words.back(), textOf(expected), textOf(found));
        }
    }

    void callsEqualStracesInADynamicProgram() {
        assertCallsEqualStraces(transfers("forksAndExecs"), "services");
        assertCallsEqualStraces(transfers("sockets"), "services,io,faults,tasks,cpu,elapsed");
        assertCallsEqualStraces({{"ls", "-l", sourcePath("docs")}}, "services,io");
    }

    void callsEqualStracesInAStaticProgram() {
        assertCallsEqualStraces(transfers("forksAndExecs", "-static"), "services");
        assertCallsEqualStraces(transfers("duplicates", "-static"), "services,io,faults,tasks");
    }

    void theListRunsFromTheLoaderToTheExit() {
        const Recording recording(transfers("buffers"), {"-q", "services,io"});
        const std::vector<Json> rows = Json::parse(outputOf(
            {{pcaPath(), "list", recording.datafile(), "--format", "json"}}))["rows"]
                                           .items();
        CPPUNIT_ASSERT_EQUAL(recording.report().total(), static_cast<double>(rows.size()));
        CPPUNIT_ASSERT_EQUAL(std::string("brk"), rows.front()["service"].text());
        CPPUNIT_ASSERT_EQUAL(std::string("exit_group"), rows.back()["service"].text());
        const auto flush = std::ranges::find(rows, scratch_.path("buffered"),
                                             [](const Json& row) { return row["file"].text(); });
        CPPUNIT_ASSERT(flush != rows.end() && (*flush)["size"].number() == 100);
        CPPUNIT_ASSERT_EQUAL(lineHolding("transfers.c", "the flushing line"),
                             (*flush)["line"].text());
    }

    void aSleepLastsAsLongAsItWasAsked() {
        const Recording recording({{"sleep", "0.1"}}, {"-q", "services"});
        assertBetween("the time in the sleep", 0.0999, recording.outcome().wallSeconds,
                      recording.report({"--metric", "time", "--where", "service=*sleep"}).total());
    }

    void noCallOfAFloodIsDropped() {
        const Recording recording(transfers("floods"), {"-q", "services,io"});
        const double each = truths(recording.outcome(), "calls").at("each");
        const Report calls = recording.report({"--by", "routine,service"});
        CPPUNIT_ASSERT_EQUAL(each, calls.value({{"routine", "flood"}, {"service", "write"}}));
        CPPUNIT_ASSERT_EQUAL(each, calls.value({{"routine", "flood"}, {"service", "getppid"}}));
        CPPUNIT_ASSERT_EQUAL(
            3 * each,
            recording.report({"--metric", "bytes-written", "--where", "file=/dev/null"}).total());
    }

    // No test can fill a disk, so the collector alone is given a limit on the size of its files.
    void aFullDiskEndsOnlyTheCollection() {
        const std::string datafile = scratch_.path("full.pca");
        Process collector(collecting(transfers("floodsTwice"), datafile, {"-q", "services"}));
        collector.awaitOutput("ready");
        const auto kept = [&] { return Report(datafile).value({{"routine", "flood"}}); };
        eventually("calls in the datafile", [&] {
            return run({{pcaPath(), "report", datafile}}).output.find(" flood ") !=
                   std::string::npos;
        });
        const double keptBefore = kept();
        const rlim_t size = std::filesystem::file_size(datafile);
        const rlimit room{size, size};
        CPPUNIT_ASSERT(prlimit(collector.pid(), RLIMIT_FSIZE, &room, nullptr) == 0);
        scratch_.write("go", "");
        const Outcome outcome = collector.wait();
        CPPUNIT_ASSERT_EQUAL(std::string("ready\nfloodsTwice is done\n"), outcome.output);
        assertContains(outcome.errors, "cannot write " + datafile);

        CPPUNIT_ASSERT_EQUAL(std::string("partial"), runsOf(datafile).at(0)["state"].text());
        assertBetween("the calls that were kept", keptBefore,
                      2 * truths(outcome, "calls").at("each") - 1, kept());
    }

    void callsAndCountsShareARun() {
        const Recording recording(transfers("buffers"), {"-q", "io,calls,counts"});
        const Json row = recording
                             .report({"--metric", "io:writes,calls:calls,counts:count", "--where",
                                      "routine=buffers"})
                             .rows()
                             .at(0)["values"];
        CPPUNIT_ASSERT_EQUAL(1.0, row["calls:calls"].number());
        CPPUNIT_ASSERT_EQUAL(1.0, row["counts:count"].number());
        CPPUNIT_ASSERT_EQUAL(
            1.0, recording.report({"--by", "line", "--where", "file=buffered"})
                     .value({{"line", lineHolding("transfers.c", "the flushing line")}}));
    }
};

CPPUNIT_TEST_SUITE_REGISTRATION(ServicesTest);

}  // namespace pca::test
