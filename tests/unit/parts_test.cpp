// Joining the parts of ranks on several nodes, whose clocks disagree.
#include "common/parts/parts.h"

#include <cppunit/extensions/HelperMacros.h>

#include <filesystem>
#include <random>

#include "common/datafile/writer.h"
#include "tests/support/assertions.h"
#include "tests/support/scratch.h"

namespace pca::test {
namespace {

constexpr std::uint64_t launch = 42;
constexpr Nanoseconds round = 1'000'000;
constexpr Nanoseconds latency = 3'000;
constexpr std::uint32_t rounds = 5;

// In each round every rank sends to the next. A rank begins `rank` microseconds after the first.
MpiCalls ringOf(std::uint32_t rank, std::uint32_t size) {
    MpiCalls calls;
    calls.functions = {"MPI_Sendrecv"};
    calls.communicators = {CommunicatorKey{1}};
    for (std::uint32_t i = 0; i < rounds; ++i) {
        calls.thread.push_back(1);
        calls.start.push_back((i + 1) * round - rank * Nanoseconds{1000});
        calls.duration.push_back(latency);
        calls.calls.push_back(1);
        calls.stack.push_back(1);
        calls.function.push_back(0);
        calls.bytesSent.push_back(8);
        calls.bytesReceived.push_back(8);
        for (const MessageEnd end : {MessageEnd::send, MessageEnd::receive}) {
            MessageEnds& ends = calls.messages;
            ends.order.push_back(ends.call.size());
            ends.call.push_back(i);
            ends.end.push_back(end);
            ends.communicator.push_back(0);
            ends.peer.push_back((rank + (end == MessageEnd::send ? 1 : size - 1)) % size);
            ends.tag.push_back(0);
            ends.bytes.push_back(8);
            ends.lead.push_back(0);
        }
    }
    return calls;
}

// Each is on a node of its own.
Part writePart(const std::string& datafile, std::uint32_t rank, std::uint32_t size,
               std::int64_t calendarError = 0, bool ends = true) {
    Part part(datafile, launch, rank, size);
    DatafileWriter writer(part.path());
    const RunId run{rank + 1};
    RunStart start;
    start.queries = {"mpi"};
    writer.append(run, start);
    constexpr Nanoseconds today = 1'800'000'000'000'000'000;
    writer.append(run, PartStart{rank, size, rank, 77 * round * rank,
                                 today + rank * Nanoseconds{1000} + calendarError});
    writer.append(run, Roster{{{1, ImageKey{7}, "/app", "", true, true, true}},
                              {{1, 0, 100, "app"}},
                              {{1, 1, 100, "app", 0, 9000}},
                              {}});
    writer.append(run, Stacks{1, {0}, {1}, {FileAddress{0x10}}});
    writer.append(run, ringOf(rank, size));
    if (ends) writer.append(run, RunEnd{9000, 0, 0, ""});
    return part;
}

template <class Record>
std::vector<Record> allOf(const DatafileReader& reader, FrameKind kind) {
    std::vector<Record> records;
    for (const FrameEntry& frame : reader.frames()) {
        if (frame.kind == kind) records.push_back(reader.read<Record>(frame).value_or(Record{}));
    }
    return records;
}

}  // namespace

class PartsTest : public CppUnit::TestFixture {
    CPPUNIT_TEST_SUITE(PartsTest);
    CPPUNIT_TEST(theLastRankMovesOneRunToTheDatafile);
    CPPUNIT_TEST(messagesCorrectWrongCalendars);
    CPPUNIT_TEST(readersJoinWhatKilledRanksLeave);
    CPPUNIT_TEST(aLaunchMayMakeSeveralRuns);
    CPPUNIT_TEST_SUITE_END();

    void theLastRankMovesOneRunToTheDatafile() {
        for (std::uint32_t rank = 0; rank < 3; ++rank) {
            CPPUNIT_ASSERT_EQUAL(rank == 2, writePart(datafile_, rank, 3).finish());
        }
        CPPUNIT_ASSERT(!std::filesystem::exists(datafile_ + ".parts"));
        const DatafileReader reader(datafile_);
        CPPUNIT_ASSERT(allOf<RunEnd>(reader, FrameKind::runEnd) ==
                       std::vector({RunEnd{9002, 0, 0, ""}}));
        CPPUNIT_ASSERT_EQUAL(std::size_t{1}, allOf<Stacks>(reader, FrameKind::stacks).size());
        CPPUNIT_ASSERT_EQUAL(3U, allOf<MpiCalls>(reader, FrameKind::mpiCalls).at(2).thread.at(0));
    }

    void messagesCorrectWrongCalendars() {
        std::mt19937 random(7);
        for (std::uint32_t size = 2; size < 12; ++size) {
            const std::string datafile = scratch_.path(std::to_string(size));
            for (std::uint32_t rank = 0; rank < size; ++rank) {
                constexpr std::int64_t aMinute = 60'000'000'000;
                writePart(datafile, rank, size,
                          std::uniform_int_distribution(-aMinute, aMinute)(random))
                    .finish();
            }
            const auto ranks = allOf<MpiCalls>(DatafileReader(datafile), FrameKind::mpiCalls);
            for (std::uint32_t rank = 0; rank < size; ++rank) {
                const auto sent = static_cast<double>(ranks.at(rank).start.back());
                const auto received =
                    static_cast<double>(ranks.at((rank + 1) % size).start.back() + latency);
                assertBetween("a message's time", 0, 1.0 * size * latency, received - sent);
            }
        }
    }

    void readersJoinWhatKilledRanksLeave() {
        writePart(datafile_, 0, 4).finish();
        writePart(datafile_, 2, 4, 0, false);
        const std::string merged = scratch_.path("merged.pca");
        mergeWithParts({datafile_}, merged);
        for (const DatafileReader& reader : {openWithParts(datafile_), DatafileReader(merged)}) {
            CPPUNIT_ASSERT_EQUAL(std::size_t{2},
                                 allOf<MpiCalls>(reader, FrameKind::mpiCalls).size());
            const std::string reason = allOf<RunEnd>(reader, FrameKind::runEnd).at(0).partialReason;
            assertContains(reason, "it has 2 of 4 ranks");
            assertContains(reason, "no end of rank 2");
        }
    }

    // Rank 0 is a whole run ahead.
    void aLaunchMayMakeSeveralRuns() {
        for (const std::uint32_t rank : {0, 0, 1, 1, 1, 0}) writePart(datafile_, rank, 2).finish();
        const auto ends = allOf<RunEnd>(DatafileReader(datafile_), FrameKind::runEnd);
        CPPUNIT_ASSERT(ends == std::vector(3, RunEnd{9001, 0, 0, ""}));
    }

    Scratch scratch_;
    std::string datafile_ = scratch_.path("job.pca");
};

CPPUNIT_TEST_SUITE_REGISTRATION(PartsTest);

}  // namespace pca::test
