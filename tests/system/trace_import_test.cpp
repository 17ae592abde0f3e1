// OTF2 traces, written by libotf2 itself; tests/support/write_trace.c explains the scripts.
#include <cppunit/extensions/HelperMacros.h>

#include <filesystem>

#include "tests/support/assertions.h"
#include "tests/support/paths.h"
#include "tests/support/recording.h"
#include "tests/support/skip.h"

namespace pca::test {
namespace {

// Rank 1 waits 300 us for a message and 400 in a barrier. Its main is never left.
constexpr const char* lateSender = R"(
    0 0 enter main
    0 100 enter solve
    0 500 enter MPI_Send
    0 500 send 0 1 7 4096
    0 510 leave MPI_Send
    0 1000 leave solve
    0 1000 enter MPI_Barrier
    0 1010 barrier 0
    0 1010 leave MPI_Barrier
    0 1100 leave main
    1 0 enter main
    1 200 enter MPI_Recv
    1 520 recv 1 1 7 4096
    1 520 leave MPI_Recv
    1 600 enter MPI_Barrier
    1 1010 barrier 0
    1 1010 leave MPI_Barrier
    1 1050 enter tidy
)";

}  // namespace

class TraceImportTest : public CppUnit::TestFixture {
    CPPUNIT_TEST_SUITE(TraceImportTest);
    CPPUNIT_TEST(regionsGiveExactTime);
    CPPUNIT_TEST(callsMessagesAndWaitsAreThere);
    CPPUNIT_TEST(receivesMatchInTheOrderOfPosting);
    CPPUNIT_TEST(unwoundStacksHaveCallLines);
    CPPUNIT_TEST(aDamagedTraceChangesNothing);
    CPPUNIT_TEST(aCutBetweenChunksIsNoticed);
    CPPUNIT_TEST_SUITE_END();

    Scratch scratch_;
    const std::string datafile_ = scratch_.path("a.pca");

    void write(const std::string& script, const std::string& repeats = "1") const {
        const std::string writer = requireFile(buildPath("write-trace"));
        outputOf({.words = {writer, scratch_.path("exp"), "2", repeats}, .input = script});
    }
    Outcome take() const {
        return run({.words = {pcaPath(), "import", scratch_.path("exp"), "-o", datafile_}});
    }
    Report report(const std::string& query, const std::string& metric,
                  const std::string& by) const {
        return Report(datafile_,
                      {"-q", query, "--metric", metric, "--by", by, "--charge", "innermost"});
    }
    static void assertMicroseconds(double expected, double seconds,
                                   Where where = Where::current()) {
        assertNear("microseconds", expected, 1e-3, seconds * 1e6, where);
    }

    void regionsGiveExactTime() {
        write(std::string(lateSender) + "2 100 enter loop\n2 150 enter inner\n2 300 leave loop\n" +
              "2 400 leave solve\n");
        assertContains(take().errors, "1 exit");
        const Report time = report("elapsed", "time", "routine");
        assertMicroseconds(1100 + 1050 + 300, time.total());
        assertMicroseconds(890, time.value({{"routine", "solve"}}));
        assertMicroseconds(900, time.inclusive({{"routine", "solve"}}));
        assertMicroseconds(420, time.value({{"routine", "MPI_Barrier"}}));
        assertMicroseconds(150, time.value({{"routine", "inner"}}));
        assertMicroseconds(100, time.value({{"routine", "(outside regions)"}}));
        assertMicroseconds(1400, report("elapsed", "time", "rank").value({{"rank", "0"}}));
        assertLacks(outputOf({.words = {pcaPath(), "report", datafile_, "-q", "elapsed"}}),
                    "sample");
    }

    void callsMessagesAndWaitsAreThere() {
        write(lateSender);
        assertStatus(0, take());
        CPPUNIT_ASSERT_EQUAL(std::string("complete"), runsOf(datafile_).at(0)["state"].text());
        const Report time = report("mpi", "time", "function");
        assertMicroseconds(320, time.value({{"function", "MPI_Recv"}}));
        // A rank counts from its first call.
        assertMicroseconds(600 + 850 - 750, time.value({{"function", "Application"}}));
        CPPUNIT_ASSERT_EQUAL(4096.0, report("messages", "bytes", "send-rank,receive-rank")
                                         .value({{"send-rank", "0"}, {"receive-rank", "1"}}));
        assertMicroseconds(700, report("mpi", "idleness", "rank").value({{"rank", "1"}}));
        assertMicroseconds(700, report("mpi", "imbalance", "routine").value({{"routine", "main"}}));
    }

    // There are enough rounds to fill several frames.
    void receivesMatchInTheOrderOfPosting() {
        write(R"(0 10 enter MPI_Isend
                 0 10 isend 1 0 5 100 1
                 0 11 leave MPI_Isend
                 0 20 enter MPI_Send
                 0 20 send 1 0 5 200
                 0 21 leave MPI_Send
                 0 30 enter MPI_Wait
                 0 31 sent 1
                 0 31 leave MPI_Wait
                 1 1 enter MPI_Irecv
                 1 1 post 9
                 1 2 leave MPI_Irecv
                 1 40 enter MPI_Recv
                 1 50 recv 0 0 5 200
                 1 50 leave MPI_Recv
                 1 60 enter MPI_Wait
                 1 70 irecv 0 0 5 100 9
                 1 70 leave MPI_Wait
              )",
              "20000");
        assertStatus(0, take());
        const Report bytes = report("messages", "bytes", "send-function,receive-function");
        CPPUNIT_ASSERT_EQUAL(6e6, bytes.total());
        CPPUNIT_ASSERT_EQUAL(
            2e6, bytes.value({{"send-function", "MPI_Isend"}, {"receive-function", "MPI_Wait"}}));
    }

    void unwoundStacksHaveCallLines() {
        write(R"(context main 14 4294967295
                 context solve 25 0
                 context MPI_Barrier 0 1
                 0 0 enterContext 2
                 0 40 leaveContext 2
                 0 100 enterContext 2
                 0 110 leaveContext 2
              )");
        assertStatus(0, take());
        const Report time = report("elapsed", "time", "line");
        assertMicroseconds(60, time.value({{"line", "25"}}));
        assertMicroseconds(110, time.inclusive({{"line", "14"}}));
    }

    void aDamagedTraceChangesNothing() {
        write(lateSender);
        assertStatus(0, take());
        const std::string before = readFile(datafile_);
        for (const std::string name : {"traces.otf2", "traces.def", "traces/1.evt"}) {
            const std::string path = scratch_.path("exp/" + name);
            const std::string whole = readFile(path);
            for (const std::string& spoiled :
                 {whole.substr(0, whole.size() / 2), whole.substr(0, 19), std::string(),
                  std::string(300, 'x')}) {
                writeFile(path, spoiled);
                const Outcome outcome = take();
                assertStatus(1, outcome);
                assertContains(outcome.errors, "pca: cannot import");
            }
            std::filesystem::remove(path);
            assertStatus(1, take());
            writeFile(path, whole);
        }
        CPPUNIT_ASSERT(readFile(datafile_) == before);
    }

    void aCutBetweenChunksIsNoticed() {
        write("0 1 enter step\n0 2 leave step\n", "100000");
        std::filesystem::resize_file(scratch_.path("exp/traces/0.evt"), 2 << 20);
        assertContains(take().errors, "0.evt is cut short");
    }
};

CPPUNIT_TEST_SUITE_REGISTRATION(TraceImportTest);

}  // namespace pca::test
