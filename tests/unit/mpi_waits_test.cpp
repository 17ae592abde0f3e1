#include <cppunit/extensions/HelperMacros.h>
#include <fmt/core.h>

#include "tests/support/assertions.h"
#include "tests/unit/mpi_charts.h"

namespace pca::test {
namespace {

constexpr const char* inMain = "main@/a.c:1";
constexpr const char* inSolve = "main@/a.c:2;solve@/a.c:10";
constexpr const char* inIo = "main@/a.c:3;io@/a.c:20";

// Two ranks with main at 90 and 110 ms, and these waits: 8 and 38 in solve's MPI_Allreduce, 5 and 1
// in io's MPI_Recv, and 9 and 29 in main's MPI_Barrier. Both wait in each, so each is called twice.
// A rank is paused while the other waits for it, which keeps its totals as they are.
MadeMpi workedExample(int solve0, int solve1) {
    const auto line = [](int rank, double time, const char* function, const char* stack,
                         const char* rest = "") {
        return fmt::format("{} {} {} {} {}", rank, time, function, stack, rest);
    };
    const auto idle = [&](int rank, double time) {
        return line(rank, time, "MPI_Pcontrol", inMain, "calls=0");
    };
    const int io0 = 80 - solve0 - 6;
    const int io1 = 80 - solve1 - 2;
    return {2,
            {line(0, 0, "MPI_Init", inMain),
             line(1, 0, "MPI_Init", inMain),
             line(0, 9, "MPI_Allreduce", inSolve, "joint=all"),
             idle(1, 8),
             line(1, 1, "MPI_Allreduce", inSolve, "joint=all"),
             line(1, 39, "MPI_Allreduce", inSolve, "joint=all"),
             idle(0, 38),
             line(0, 1, "MPI_Allreduce", inSolve, "joint=all"),
             line(0, solve0 - 10, "-", inSolve),
             line(0, io0, "-", inIo),
             line(1, solve1 - 40, "-", inSolve),
             line(1, io1, "-", inIo),
             idle(1, 26),
             line(0, 6, "MPI_Recv", inIo, "receive=1"),
             idle(1, 5),
             line(1, 0, "MPI_Isend", inIo, "send=0"),
             idle(1, 1),
             line(1, 2, "MPI_Recv", inIo, "receive=0"),
             idle(0, 1),
             line(0, 0, "MPI_Isend", inIo, "send=1"),
             idle(0, 1),
             line(0, 9.5, "MPI_Barrier", inMain, "joint=all"),
             idle(1, 9),
             line(1, 0.5, "MPI_Barrier", inMain, "joint=all"),
             line(1, 29.5, "MPI_Barrier", inMain, "joint=all"),
             idle(0, 29),
             line(0, 0.5, "MPI_Barrier", inMain, "joint=all")}};
}

}  // namespace

class MpiWaitsTest : public CppUnit::TestFixture {
    CPPUNIT_TEST_SUITE(MpiWaitsTest);
    CPPUNIT_TEST(balancedRoutineOwnsItsWaits);
    CPPUNIT_TEST(unbalancedRoutinePassesThemUp);
    CPPUNIT_TEST(lateSenderIsChargedWithWhatItRan);
    CPPUNIT_TEST(onlyAHeldSendWaitsForItsReceiver);
    CPPUNIT_TEST(sendIsHeldUntilItsReceiverIsInMpi);
    CPPUNIT_TEST(waitOnManyEndsWithTheLast);
    CPPUNIT_TEST(probesAndPollsWaitToo);
    CPPUNIT_TEST(collectivesWaitForWhomTheyNeed);
    CPPUNIT_TEST(rankThatStartsLateHasANamedRow);
    CPPUNIT_TEST(sourceShowsTheLines);
    CPPUNIT_TEST_SUITE_END();

    void balancedRoutineOwnsItsWaits() {
        const MpiFile file(workedExample(53, 67));
        ASSERT_TEXT(
            "main 0/90, .MPI_Barrier 10, .io 21/27, ..MPI_Recv 6, .solve 43/53, ..MPI_Allreduce 10",
            file.tree("mpi:time", {"rank=0"}));
        ASSERT_TEXT(
            "main 0/110, .MPI_Barrier 30, .io 11/13, ..MPI_Recv 2, .solve 27/67, ..MPI_Allreduce "
            "40",
            file.tree("mpi:time", {"rank=1"}));
        ASSERT_TEXT(
            "MPI_Allreduce 0 8, MPI_Allreduce 1 38, MPI_Barrier 0 9, MPI_Barrier 1 29, MPI_Recv 0 "
            "5, MPI_Recv 1 1",
            file.rows("mpi:idleness", "function,rank"));
        ASSERT_TEXT(
            "main 0/90, .MPI_Barrier 38, .io 0/6, ..MPI_Recv 6, .solve 0/46, ..MPI_Allreduce 46",
            file.tree("mpi:idleness"));
        ASSERT_TEXT("main 44/90, .solve 46", file.tree("mpi:imbalance"));
        ASSERT_TEXT("0 68, 1 42", file.rows("mpi:work", "rank"));
    }

    void unbalancedRoutinePassesThemUp() {
        ASSERT_TEXT("main 90", MpiFile(workedExample(52, 68)).tree("mpi:imbalance"));
    }

    void lateSenderIsChargedWithWhatItRan() {
        const MpiFile file(3, {"* 1 MPI_Init main", "0 10 - main;early", "0 20 - main;slow",
                               "0 1 MPI_Send main send=1", "0 1 MPI_Send main send=2",
                               "1 5 - main;quick", "1 26 MPI_Recv main receive=0",
                               "2 15 - main;quick", "2 17 MPI_Recv main receive=0"});
        ASSERT_TEXT("1 25, 2 16", file.rows("mpi:idleness", "rank"));
        ASSERT_TEXT("0 MPI_Send 1, 0 early 5, 0 slow 35",
                    file.rows("mpi:caused-wait", "rank,routine"));
        ASSERT_TEXT("early 5, slow 5", file.rows("mpi:caused-wait", "routine", {"time<16ms"}));
    }

    void onlyAHeldSendWaitsForItsReceiver() {
        const MpiFile file(
            2,
            {"* 1 MPI_Init main", "0 1 MPI_Send main send=1 tag=1",
             "0 12 MPI_Ssend main send=1 tag=2", "1 10 - main", "1 1 MPI_Recv main receive=0 tag=1",
             "1 2 MPI_Recv main receive=0 tag=2", "0 3 MPI_Isend main send=1 order=9",
             "0 9 MPI_Wait main done=1 order=9", "1 7 - main", "1 1 MPI_Irecv main", "1 3 - main",
             "1 1 MPI_Wait main receive=0 lead=4"});
        ASSERT_TEXT("0 MPI_Ssend 10, 0 MPI_Wait 4", file.rows("mpi:idleness", "rank,function"));
        ASSERT_TEXT("1 14", file.rows("mpi:caused-wait", "rank"));
    }

    void sendIsHeldUntilItsReceiverIsInMpi() {
        const MpiFile file(2, {"* 1 MPI_Init main", "0 11 MPI_Send main send=1", "1 10 - main;slow",
                               "1 2 MPI_Iprobe main", "1 1 MPI_Recv main receive=0"});
        ASSERT_TEXT("0 MPI_Send 10", file.rows("mpi:idleness", "rank,function"));
        ASSERT_TEXT("1 slow 10", file.rows("mpi:caused-wait", "rank,routine"));
    }

    void waitOnManyEndsWithTheLast() {
        MadeMpi made(3, {"* 1 MPI_Init main", "0 0 MPI_Waitall main receive=1",
                         "0 30 MPI_Waitall main receive=2", "1 25 - main",
                         "1 1 MPI_Send main send=0", "2 10 - main", "2 1 MPI_Send main send=0"});
        made.calls[0].messages.call[0] = 2;
        const MpiFile file(made);
        ASSERT_TEXT("0 25", file.rows("mpi:idleness", "rank"));
        ASSERT_TEXT("1 25", file.rows("mpi:caused-wait", "rank"));
    }

    void probesAndPollsWaitToo() {
        const MpiFile file(2, {"* 1 MPI_Init main", "0 2 MPI_Iprobe main calls=50", "0 1 - main",
                               "0 8 MPI_Probe main", "0 1 MPI_Recv main receive=1", "1 10 - main",
                               "1 1 MPI_Isend main send=0"});
        ASSERT_TEXT("MPI_Iprobe 2, MPI_Probe 7", file.rows("mpi:idleness", "function"));
    }

    // The ranks come at 1, 11 and 21 ms, and all leave at 31.
    void collectivesWaitForWhomTheyNeed() {
        const auto idlenessIn = [](const std::string& kind, const char* firstTakes = "30") {
            const std::string call = " MPI_Collective main root=1 joint=" + kind;
            return MpiFile(3, {"* 1 MPI_Init main", "1 10 - main", "2 20 - main",
                               "0 " + (firstTakes + call), "1 20" + call, "2 10" + call})
                .rows("mpi:idleness", "rank");
        };
        ASSERT_TEXT("0 20, 1 10", idlenessIn("all"));
        ASSERT_TEXT("0 10", idlenessIn("from-root"));
        ASSERT_TEXT("1 10", idlenessIn("to-root"));
        ASSERT_TEXT("0 10, 1 10", idlenessIn("other", "12"));
    }

    void rankThatStartsLateHasANamedRow() {
        const MpiFile file(
            2, {"0 12 MPI_Init main joint=all", "1 10 - main", "1 2 MPI_Init main joint=all"});
        ASSERT_TEXT("1 (not measured) 10", file.rows("mpi:caused-wait", "rank,routine"));
        ASSERT_TEXT("MPI_Init 14", file.rows("mpi:time", "function"));
    }

    void sourceShowsTheLines() {
        const MpiFile file(workedExample(53, 67));
        ASSERT_TEXT("a.c:1 38, a.c:10 46, a.c:20 6", file.rows("mpi:idleness", "line"));
        ASSERT_TEXT("a.c:1 38, a.c:3 6, a.c:10 46", file.rows("mpi:imbalance", "line"));
        const Outcome source = file.pca("source", {"solve", "-q", "mpi", "--metric", "imbalance"});
        assertStatus(0, source);
        assertContains(source.output, "46.000 ms");
    }
};

CPPUNIT_TEST_SUITE_REGISTRATION(MpiWaitsTest);

}  // namespace pca::test
