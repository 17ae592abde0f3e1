// MPI under both of Debian's, launched either way.
#include <cppunit/extensions/HelperMacros.h>

#include <filesystem>
#include <sstream>

#include "common/datafile/mpi_records.h"
#include "common/datafile/reader.h"
#include "tests/support/assertions.h"
#include "tests/support/mpi.h"
#include "tests/support/paths.h"
#include "tests/support/recording.h"
#include "tests/support/skip.h"

namespace pca::test {
namespace {

namespace fs = std::filesystem;
using std::to_string;

const Words bothMpis{"openmpi", "mpich"};

enum class Outermost { collector, launcher };

class Job {
public:
    explicit Job(const std::string& mpi, const std::string& source = "traffic.c",
                 const Words& options = {})
        : mpi_(mpi),
          program_(mpi_.compile(scratch_, sourcePath("tests/programs/mpi/" + source), options)) {}

    // `between` goes right behind the launcher.
    Outcome collect(Outermost outermost, int ranks, const std::string& mode,
                    const std::string& queries = "mpi", const Words& between = {}) const {
        const Command program{{program_, mode}};
        const Words options{"-q", queries};
        const auto launch = [&](const Command& command) {
            return launched(launched(command, between), mpi_.launcher(ranks));
        };
        return run(Mpi::isolated(outermost == Outermost::collector
                                     ? collecting(launch(program), datafile(), options)
                                     : launch(collecting(program, datafile(), options))));
    }

    const Scratch& scratch() const { return scratch_; }
    const std::string& program() const { return program_; }
    std::string datafile() const { return scratch_.path("job.pca"); }
    Report report(const Words& options) const { return Report(datafile(), options); }
    Json lastRun() const { return runsOf(datafile()).back(); }

private:
    Scratch scratch_;
    Mpi mpi_;
    std::string program_;
};

void assertComplete(const Job& job) {
    CPPUNIT_ASSERT_EQUAL_MESSAGE(job.lastRun().text(), std::string("complete"),
                                 job.lastRun()["state"].text());
    CPPUNIT_ASSERT(!fs::exists(job.datafile() + ".parts"));
}

// As traffic.c has them: by tag, the messages to the next rank and the integers in each count.
void assertMatrix(const Job& job, int ranks) {
    struct Way {
        int tag, messages, integers;
    };
    const Report bytes =
        job.report({"-q", "messages", "--metric", "bytes", "--by", "send-rank,receive-rank"});
    double messages = 0;
    for (int from = 0; from < ranks; ++from) {
        for (int to = 0; to < ranks; ++to) {
            double expected = 0;
            for (const Way way : {Way{1, 1, 1}, {2, 1, 1}, {3, 1, 1}, {4, 3, 1}, {5, 1, 2}}) {
                if (way.tag != 3 && to != (from + 1) % ranks) continue;
                expected += 4.0 * way.messages * way.integers * (100 * from + 10 * to + way.tag);
                messages += way.messages;
            }
            CPPUNIT_ASSERT_EQUAL(expected, bytes.value({{"send-rank", to_string(from)},
                                                        {"receive-rank", to_string(to)}}));
        }
    }
    const Report byCommunicator = job.report({"-q", "messages", "--by", "communicator"});
    CPPUNIT_ASSERT_EQUAL(messages, byCommunicator.total());
    CPPUNIT_ASSERT_EQUAL(1.0 * ranks * ranks, byCommunicator.value({{"communicator", "reversed"}}));
    const Report ends = job.report({"-q", "messages", "--by", "send-function,receive-function"});
    CPPUNIT_ASSERT_EQUAL(3.0 * ranks, ends.value({{"send-function", "MPI_Startall"},
                                                  {"receive-function", "MPI_Waitall"}}));
    CPPUNIT_ASSERT_EQUAL(1.0 * ranks, ends.value({{"send-function", "MPI_Isend"},
                                                  {"receive-function", "MPI_Mrecv"}}));
}

void assertCollectives(const Job& job, int ranks) {
    const Report sent = job.report({"-q", "mpi", "--metric", "bytes-sent", "--by", "function"});
    CPPUNIT_ASSERT_EQUAL(7.0 * 4, sent.value({{"function", "MPI_Bcast"}}));
    CPPUNIT_ASSERT_EQUAL(5.0 * 4 * ranks, sent.value({{"function", "MPI_Gather"}}));
    CPPUNIT_ASSERT_EQUAL(3.0 * 4 * ranks * ranks, sent.value({{"function", "MPI_Ialltoall"}}));
    const Report calls = job.report({"-q", "mpi", "--metric", "calls", "--by", "routine,function"});
    CPPUNIT_ASSERT_EQUAL(1.0 * ranks * ranks,
                         calls.value({{"routine", "wildcards"}, {"function", "MPI_Waitany"}}));
}

// Against what corners.c wrote. Returns how many lines that was.
int assertBytesAsTold(const Job& job, const Outcome& outcome) {
    assertStatus(0, outcome);
    assertComplete(job);
    const Report sent = job.report({"--metric", "bytes-sent", "--by", "routine,rank"});
    const Report received = job.report({"--metric", "bytes-received", "--by", "routine,rank"});
    std::istringstream told(outcome.output);
    int lines = 0;
    std::string routine;
    std::string rank;
    for (double out = 0, in = 0; told >> routine >> rank >> out >> in; ++lines) {
        const Report::Keys keys{{"routine", routine}, {"rank", rank}};
        CPPUNIT_ASSERT_EQUAL_MESSAGE(routine + " on " + rank, out, sent.value(keys));
        CPPUNIT_ASSERT_EQUAL_MESSAGE(routine + " on " + rank, in, received.value(keys));
    }
    return lines;
}

// No end lacks its partner, and the function that took a message shows which receive it went to.
void assertReceivedBy(const Job& job, const std::string& routine,
                      const std::map<std::string, double>& bytesOfEachRank) {
    const Report bytes =
        job.report({"-q", "messages", "--metric", "bytes", "--by", "routine,receive-function"});
    for (const auto& [function, amount] : bytesOfEachRank) {
        CPPUNIT_ASSERT_EQUAL_MESSAGE(
            function, 3 * amount,
            bytes.value({{"routine", routine}, {"receive-function", function}}));
    }
    const Report ends = job.report({"-q", "messages", "--by", "send-function,receive-function"});
    CPPUNIT_ASSERT(ends.rows({{"receive-function", "(not received)"}}).empty());
    CPPUNIT_ASSERT(ends.rows({{"send-function", "(send not recorded)"}}).empty());
}

// In corners.c the ranks complete their collectives in one order, however they started them.
void assertCollectivesAgree(const Job& job) {
    const DatafileReader reader(job.datafile());
    std::map<std::uint32_t, std::vector<std::uint64_t>> ordinals;  // by thread
    for (const FrameEntry& frame : reader.frames()) {
        if (frame.kind != FrameKind::mpiCalls) continue;
        const MpiCalls calls = reader.read<MpiCalls>(frame).value_or(MpiCalls{});
        for (std::size_t row = 0; row < calls.collectives.call.size(); ++row) {
            ordinals[calls.thread[calls.collectives.call[row]]].push_back(
                calls.collectives.ordinal[row]);
        }
    }
    CPPUNIT_ASSERT_EQUAL(std::size_t{3}, ordinals.size());
    for (const auto& [thread, own] : ordinals) CPPUNIT_ASSERT(own == ordinals.begin()->second);
}

// The others wait for rank 1. Starting and ending take their own time on a busy machine.
void assertLateRank(const Job& job, const std::string& function, double seconds) {
    const Report idle = job.report({"-q", "mpi", "--metric", "idleness", "--by", "rank,function"});
    assertBetween("idleness of rank 0", seconds * 0.7, seconds + 2,
                  idle.value({{"rank", "0"}, {"function", function}}));
    assertBetween("idleness of rank 1", 0, seconds * 0.3,
                  idle.value({{"rank", "1"}, {"function", function}}));
    const Report caused = job.report({"-q", "mpi", "--metric", "caused-wait", "--by", "rank"});
    CPPUNIT_ASSERT(caused.value({{"rank", "1"}}) > seconds * 0.7);
}

}  // namespace

class MpiTest : public CppUnit::TestFixture {
    CPPUNIT_TEST_SUITE(MpiTest);
    CPPUNIT_TEST(bothWaysOfLaunchingGiveTheKnownMatrix);
    CPPUNIT_TEST(theCornersOfTheStandardAddUp);
    CPPUNIT_TEST(aSessionNeedsNoWorld);
    CPPUNIT_TEST(aLateRankIsBlamed);
    CPPUNIT_TEST(eachFortranBindingIsCountedOnce);
    CPPUNIT_TEST(threadsKeepTheirMessagesApart);
    CPPUNIT_TEST(everyQueryWorksPerRank);
    CPPUNIT_TEST(aShiftedClockIsAligned);
    CPPUNIT_TEST(aKilledRankLeavesAPartialRun);
    CPPUNIT_TEST(aProgramNeedsNoLauncher);
    CPPUNIT_TEST(aProgramWithoutMpiIsToldWhy);
    CPPUNIT_TEST(anUnknownMpiIsRefusedWithTheCure);
    CPPUNIT_TEST_SUITE_END();

    void bothWaysOfLaunchingGiveTheKnownMatrix() {
        for (const std::string& mpi : bothMpis) {
            const Job job(mpi);
            for (const Outermost outermost : {Outermost::collector, Outermost::launcher}) {
                const Outcome outcome = job.collect(outermost, 3, "matrix");
                assertStatus(0, outcome);
                CPPUNIT_ASSERT_EQUAL(std::string("3 ranks, 0 preloads\n"), outcome.output);
                assertComplete(job);
                assertMatrix(job, 3);
                assertCollectives(job, 3);
            }
            CPPUNIT_ASSERT_EQUAL(std::size_t{2}, runsOf(job.datafile()).size());
        }
    }

    void theCornersOfTheStandardAddUp() {
        for (const std::string& mpi : bothMpis) {
            const Job job(mpi, "corners.c");
            CPPUNIT_ASSERT(assertBytesAsTold(job, job.collect(Outermost::collector, 3, "")) >= 30);
            assertReceivedBy(job, "overtaking", {{"MPI_Wait", 11}, {"MPI_Recv", 12}});
            assertReceivedBy(job, "freedRequests",
                             {{"MPI_Recv", 21}, {"MPI_Request_get_status", 22}});
            assertReceivedBy(job, "truncated", {{"MPI_Recv", 53}});
            assertCollectivesAgree(job);
        }
    }

    void aSessionNeedsNoWorld() {
        const Job job("mpich", "corners.c");
        CPPUNIT_ASSERT_EQUAL(
            6, assertBytesAsTold(job, job.collect(Outermost::launcher, 3, "session")));
        assertReceivedBy(job, "overtaking", {{"MPI_Wait", 11}, {"MPI_Recv", 12}});
    }

    void aLateRankIsBlamed() {
        for (const std::string& mpi : bothMpis) {
            const Job job(mpi);
            assertStatus(0, job.collect(Outermost::launcher, 2, "late"));
            assertLateRank(job, "MPI_Allreduce", 0.4);
            const Report caused = job.report({"-q", "mpi", "--metric", "caused-wait"});
            CPPUNIT_ASSERT(caused.value({{"routine", "dawdle"}}) > 0.25);
        }
    }

    void eachFortranBindingIsCountedOnce() {
        for (const std::string& mpi : bothMpis) {
            for (const char* binding : {"-DHEADER", "-DMODULE", "-DF08"}) {
                const Job job(mpi, "ring.F90", {binding, "-fallow-argument-mismatch"});
                assertStatus(0, job.collect(Outermost::collector, 2, ""));
                const Report calls =
                    job.report({"-q", "mpi", "--metric", "calls", "--by", "routine,function"});
                CPPUNIT_ASSERT_EQUAL_MESSAGE(calls.json().text(), 16.0, calls.total());
                CPPUNIT_ASSERT_EQUAL(
                    2.0, calls.value({{"routine", "ring"}, {"function", "MPI_Comm_size"}}));
                const Report bytes = job.report(
                    {"-q", "messages", "--metric", "bytes", "--by", "send-rank,receive-rank"});
                CPPUNIT_ASSERT_EQUAL(40.0,
                                     bytes.value({{"send-rank", "0"}, {"receive-rank", "1"}}));
                CPPUNIT_ASSERT_EQUAL(80.0,
                                     bytes.value({{"send-rank", "1"}, {"receive-rank", "0"}}));
                assertLateRank(job, "MPI_Waitall", 0.3);
            }
        }
    }

    void threadsKeepTheirMessagesApart() {
        for (const std::string& mpi : bothMpis) {
            const Job job(mpi);
            assertStatus(0, job.collect(Outermost::collector, 2, "threads"));
            const Report matched = job.report({"-q", "messages", "--by", "tag,receive-function"});
            CPPUNIT_ASSERT_EQUAL(120.0, matched.total());
            CPPUNIT_ASSERT_EQUAL(
                40.0, matched.value({{"tag", "2"}, {"receive-function", "MPI_Waitall"}}));
        }
    }

    void everyQueryWorksPerRank() {
        const Job job("mpich");
        for (const Outermost outermost : {Outermost::collector, Outermost::launcher}) {
            assertStatus(
                0, job.collect(outermost, 2, "late", "counts,calls,services,io,faults,tasks"));
            assertComplete(job);
            for (const char* query : {"counts", "calls"}) {
                const Report entries = job.report({"-q", query, "--by", "rank,routine"});
                CPPUNIT_ASSERT_EQUAL(0.0, entries.value({{"rank", "0"}, {"routine", "dawdle"}}));
                CPPUNIT_ASSERT_EQUAL(1.0, entries.value({{"rank", "1"}, {"routine", "dawdle"}}));
                CPPUNIT_ASSERT_EQUAL(2.0, entries.value({{"routine", "meet"}}));
            }
            for (const char* query : {"services", "io", "faults", "tasks"}) {
                const Report byRank = job.report({"-q", query, "--by", "rank"});
                CPPUNIT_ASSERT(byRank.value({{"rank", "0"}}) > 0 &&
                               byRank.value({{"rank", "1"}}) > 0);
            }
        }
    }

    void aShiftedClockIsAligned() {
        const Job job("mpich");
        const std::string shift = job.scratch().writeScript(
            "shift",
            "#!/bin/sh\n[ $PMI_RANK = 1 ] && exec unshare --time --monotonic 5000 --fork \"$@\"\n"
            "exec \"$@\"\n");
        assertStatus(0, job.collect(Outermost::launcher, 3, "matrix", "mpi", {shift}));
        assertComplete(job);
        assertMatrix(job, 3);
        const auto duration = [&](const char* how) {
            return job.report(
                {"-q", "messages", "--metric", "time", "--by", "send-rank", "--operator", how});
        };
        // One that arrived too early would be shown as taking no time.
        for (const Json& row : duration("minimum").rows())
            CPPUNIT_ASSERT(row["value"].number() > 0);
        for (const Json& row : duration("maximum").rows())
            CPPUNIT_ASSERT(row["value"].number() < 100);
    }

    void aKilledRankLeavesAPartialRun() {
        const Job job("mpich");
        for (const Outermost outermost : {Outermost::collector, Outermost::launcher}) {
            CPPUNIT_ASSERT(job.collect(outermost, 2, "killed").exitCode != 0);
            CPPUNIT_ASSERT_EQUAL(std::string("partial"), job.lastRun()["state"].text());
            const Report calls =
                job.report({"-q", "mpi", "--metric", "calls", "--by", "rank,function"});
            CPPUNIT_ASSERT_EQUAL(1.0, calls.value({{"rank", "1"}, {"function", "MPI_Barrier"}}));
            if (outermost == Outermost::launcher) continue;  // which kills rank 0's collector too
            CPPUNIT_ASSERT_EQUAL(1.0, calls.value({{"rank", "0"}, {"function", "MPI_Recv"}}));
        }
        CPPUNIT_ASSERT_EQUAL(std::size_t{2}, runsOf(job.datafile()).size());
    }

    void aProgramNeedsNoLauncher() {
        for (const std::string& mpi : bothMpis) {
            const Job job(mpi);
            const Outcome outcome = run(Mpi::isolated(
                collecting({{job.program(), "late"}}, job.datafile(), {"-q", "mpi"})));
            assertStatus(0, outcome);
            assertComplete(job);
            const Report calls =
                job.report({"-q", "mpi", "--metric", "calls", "--by", "rank,function"});
            CPPUNIT_ASSERT_EQUAL(1.0, calls.value({{"rank", "0"}, {"function", "MPI_Allreduce"}}));
        }
    }

    void aProgramWithoutMpiIsToldWhy() {
        const Recording recording({{"true", std::string(5000, 'x')}}, {"-q", "mpi"});
        assertStatus(0, recording.outcome());
        assertContains(recording.outcome().errors, "no program that ran here is linked with MPI");
    }

    void anUnknownMpiIsRefusedWithTheCure() {
        const Scratch scratch;
        const std::string library = scratch.path("libmpi_site.so.1");
        outputOf({{"gcc", "-shared", "-o", library,
                   scratch.write("site.c", "void PMPI_Init(void) {}")}});
        const std::string program = scratch.path("program");
        outputOf({{"gcc", "-o", program,
                   scratch.write("main.c", "void PMPI_Init(void); int main(void) { PMPI_Init(); }"),
                   library}});
        const Recording recording({{"env", program}}, {"-q", "mpi"});
        assertStatus(125, recording.outcome());
        assertContains(recording.outcome().errors, "no wrapper for the MPI of " + library);
        assertContains(recording.outcome().errors, "pca-mpi-wrapper mpicc");
        CPPUNIT_ASSERT(!fs::exists(recording.datafile()));
    }
};

CPPUNIT_TEST_SUITE_REGISTRATION(MpiTest);

}  // namespace pca::test
