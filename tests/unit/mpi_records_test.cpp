#include <cppunit/extensions/HelperMacros.h>
#include <fmt/core.h>

#include <algorithm>
#include <random>

#include "common/datafile/reader.h"
#include "common/datafile/record_parts.h"
#include "common/datafile/writer.h"
#include "common/mpi/matching.h"
#include "tests/support/made_mpi.h"
#include "tests/support/paths.h"
#include "tests/support/scratch.h"

namespace pca::test {
namespace {

// tests/golden/v1-mpi.pca holds exactly these, so they must not change.
constexpr RunId runId{0x0123456789abcdef};
const Ranks ranks{{{2, WorldKey{~0UL}, 1023, 1024}, {1, WorldKey{5}, 0, 1}}};
const Communicators communicators{
    {{CommunicatorKey{~0UL}, "caf\xe9", 4}, {CommunicatorKey{1}, "", 0}}};
const MpiCalls calls{{"MPI_Send", "MPI_Waitall"},
                     {CommunicatorKey{1}, CommunicatorKey{~0UL}},
                     {2, 1},
                     {900, 5},
                     {250, 0},
                     {1, 0},
                     {7, 0},
                     {0, 1},
                     {~0UL, 0},
                     {0, 64},
                     {{0, 1, 1},
                      {MessageEnd::send, MessageEnd::sendDone, MessageEnd::receive},
                      {1, 1, 0},
                      {3, noRank, 0},
                      {0x7fffffff, 0, 9},
                      {~0UL, 0, 64},
                      {4, 2, 3},
                      {0, 77, 1}},
                     {{1}, {0}, {12}, {Dependence::rootOnAll}, {noRank}, {40}}};
const Pauses pauses{{{noRank, 10, 20}, {3, 0, 5}}};

void assertHoldsSamples(const std::string& path) {
    const DatafileReader reader(path);
    const std::vector<FrameEntry>& frames = reader.frames();
    CPPUNIT_ASSERT_EQUAL(std::size_t{4}, frames.size());
    CPPUNIT_ASSERT(reader.read<Ranks>(frames[0]) == ranks);
    CPPUNIT_ASSERT(reader.read<Communicators>(frames[1]) == communicators);
    CPPUNIT_ASSERT(reader.read<MpiCalls>(frames[2]) == calls);
    CPPUNIT_ASSERT(reader.read<Pauses>(frames[3]) == pauses);
}

// A message's bytes are its own number. Each rank posts its receives in the order of the sends, and
// completes them in any order.
MadeMpi shuffledMessages(std::uint32_t count) {
    std::mt19937 random(1);
    std::vector<std::string> lines;
    for (std::uint32_t i = 0; i < count; ++i) {
        const unsigned from = random() % 3;
        const unsigned to = random() % 3;
        const std::string message =
            fmt::format("tag={} comm={} bytes={}", random() % 2, 1 + random() % 2, i);
        lines.push_back(
            fmt::format("{} 1 MPI_Isend main send={} order={} {}", from, to, 2 * i, message));
        lines.push_back(
            fmt::format("{} 1 MPI_Wait main done={} order={} {}", from, to, 2 * i, message));
        lines.push_back(
            fmt::format("{} 1 MPI_Wait main receive={} order={} {}", to, from, 2 * i + 1, message));
    }
    std::ranges::shuffle(lines, random);
    return {3, lines};
}

}  // namespace

class MpiRecordsTest : public CppUnit::TestFixture {
    CPPUNIT_TEST_SUITE(MpiRecordsTest);
    CPPUNIT_TEST(recordsComeBackAsTheyWere);
    CPPUNIT_TEST(largeRecordIsCutBetweenCalls);
    CPPUNIT_TEST(eachEndFindsItsOwnMessage);
    CPPUNIT_TEST_SUITE_END();

    void recordsComeBackAsTheyWere() {
        const Scratch scratch;
        DatafileWriter writer(scratch.path("a.pca"));
        writer.append(runId, ranks);
        writer.append(runId, communicators);
        writer.append(runId, calls);
        writer.append(runId, pauses);
        assertHoldsSamples(writer.path());
        assertHoldsSamples(sourcePath("tests/golden/v1-mpi.pca"));
    }

    // Few calls, each of which completes a thousand messages on a communicator of its own.
    void largeRecordIsCutBetweenCalls() {
        constexpr std::uint32_t count = 200'000;
        std::vector<std::string> lines;
        for (std::uint32_t call = 0; call < count / 1000; ++call)
            lines.push_back(fmt::format("0 1 MPI_Waitall main comm={0} calls={0}", call));
        MpiCalls whole = MadeMpi(1, lines).calls[0];
        MessageEnds& ends = whole.messages;
        for (std::uint32_t i = 0; i < count; ++i) ends.call.push_back(i / 1000);
        ends.communicator = ends.peer = ends.tag = ends.call;
        ends.end.resize(count);
        ends.bytes = ends.order = ends.lead = std::vector<std::uint64_t>(count);

        std::uint32_t seen = 0;
        forEachPart(whole, PartVisitor<MpiCalls>([&](const MpiCalls& part) {
                        CPPUNIT_ASSERT(part.messages.call.size() < count / 2);
                        for (std::size_t i = 0; i < part.messages.call.size(); ++i, ++seen) {
                            CPPUNIT_ASSERT(part.calls.at(part.messages.call[i]) == seen / 1000);
                            CPPUNIT_ASSERT(part.communicators.at(part.messages.communicator[i]) ==
                                           CommunicatorKey{seen / 1000});
                        }
                    }));
        CPPUNIT_ASSERT_EQUAL(count, seen);
    }

    void eachEndFindsItsOwnMessage() {
        const std::vector<MpiCalls> records = shuffledMessages(500).calls;
        const auto partners =
            matchMessages(records, [](std::size_t record, std::uint32_t) { return record; });
        for (std::size_t record = 0; record < records.size(); ++record) {
            const MessageEnds& ends = records[record].messages;
            for (std::size_t row = 0; row < ends.call.size(); ++row) {
                const RowOfRecord partner = partners[record][row];
                const MessageEnds& other = records.at(partner.record).messages;
                CPPUNIT_ASSERT_EQUAL(ends.bytes[row], other.bytes.at(partner.row));
                CPPUNIT_ASSERT(other.end[partner.row] == (ends.end[row] == MessageEnd::receive
                                                              ? MessageEnd::send
                                                              : MessageEnd::receive));
            }
        }
    }
};

CPPUNIT_TEST_SUITE_REGISTRATION(MpiRecordsTest);

}  // namespace pca::test
