#include <cppunit/extensions/HelperMacros.h>

#include <filesystem>
#include <random>

#include "common/datafile/merge.h"
#include "common/datafile/reader.h"
#include "common/datafile/record_layout.h"
#include "common/datafile/writer.h"
#include "tests/support/assertions.h"
#include "tests/support/paths.h"
#include "tests/support/scratch.h"

namespace pca::test {
namespace {

// tests/golden/v1-system.pca holds exactly these, so they must not change.
constexpr RunId runId{0x0123456789abcdef};
const SystemCalls calls{{1, 2, 1, 0xffffffff},
                        {900, 5, ~0UL, 0},
                        {250, ~0UL, 0, 1},
                        {7, 0, 0xffffffff, 7},
                        {0, 40, noService, 231},
                        {512, 9, -2, unfinishedResult},
                        {{0, 1, 1, 2},
                         {Direction::read, Direction::read, Direction::write, Direction::write},
                         {1, 1, 257, 0},
                         {512, 9, 9, ~0UL},
                         {4096, 4608, noOffset, 0},
                         {8, 0, 0, ~0UL}}};
const Files files{{{2, FileKind::regular, std::string("/caf\xe9\n\0", 7), 0x801, ~0UL},
                   {1, FileKind::ioUring, "", 0, 0}}};
const Regions regions{
    {{1, RegionKind::variable, "grid", "/bin/solver"}, {2, RegionKind::sampled, "denied", ""}}};
const PageFaults faults{{1, 2},           {40, 3},  {7, 0}, {1, 2},
                        {0x7fffffffe, 0}, {1, 300}, {1, 0}, {0, 2}};
const Switches switches{{2, 1}, {40, 3}, {0, 7}, {202, noService}, {1, 0}, {0, ~0UL}, {0, 1}};
const Tasks tasks{{{2, true, "crew(1)", "pkg.worker", "48"}, {1, false, "", "main", "nice 0"}}};

void assertHoldsSamples(const std::string& path) {
    const DatafileReader reader(path);
    const std::vector<FrameEntry>& frames = reader.frames();
    CPPUNIT_ASSERT_EQUAL(std::size_t{6}, frames.size());
    CPPUNIT_ASSERT(reader.read<SystemCalls>(frames[0]) == calls);
    CPPUNIT_ASSERT(reader.read<Files>(frames[1]) == files);
    CPPUNIT_ASSERT(reader.read<Regions>(frames[2]) == regions);
    CPPUNIT_ASSERT(reader.read<PageFaults>(frames[3]) == faults);
    CPPUNIT_ASSERT(reader.read<Switches>(frames[4]) == switches);
    CPPUNIT_ASSERT(reader.read<Tasks>(frames[5]) == tasks);
}

// Three threads take turns at four files, in calls whose times wander.
SystemCalls interleavedWrites(std::uint32_t count) {
    std::mt19937 random(1);
    SystemCalls made;
    std::array<Nanoseconds, 3> now{};
    std::array<std::uint64_t, 4> offsets{};
    for (std::uint32_t i = 0; i < count; ++i) {
        const std::uint32_t thread = i / 500 % now.size();
        const std::uint32_t file = random() % offsets.size();
        made.thread.push_back(1 + thread);
        made.start.push_back(now.at(thread) += 100 + random() % 60);
        made.duration.push_back(400 + random() % 300);
        now.at(thread) += made.duration.back();
        made.stack.push_back(100 + file);
        made.service.push_back(1);
        made.result.push_back(100 << file);
        Transfers& transfers = made.transfers;
        transfers.call.push_back(i);
        transfers.direction.push_back(Direction::write);
        transfers.file.push_back(1 + file);
        transfers.bytes.push_back(made.result.back());
        transfers.offset.push_back(offsets.at(file));
        offsets.at(file) += made.result.back();
        transfers.physical.push_back(0);
    }
    return made;
}

}  // namespace

class SystemRecordsTest : public CppUnit::TestFixture {
    CPPUNIT_TEST_SUITE(SystemRecordsTest);
    CPPUNIT_TEST(theGoldenFileReadsWholeAndMerges);
    CPPUNIT_TEST(everyKindReadsBackAsWritten);
    CPPUNIT_TEST(manyCallsAreSmallAndKeepTheirTransfers);
    CPPUNIT_TEST(aMalformedArchiveGivesNothingOrAConsistentRecord);
    CPPUNIT_TEST_SUITE_END();

    Scratch scratch_;
    DatafileWriter writer_{scratch_.path("a.pca")};

    void theGoldenFileReadsWholeAndMerges() {
        assertHoldsSamples(sourcePath("tests/golden/v1-system.pca"));
        mergeDatafiles({sourcePath("tests/golden/v1-system.pca")}, writer_.path());
        assertHoldsSamples(writer_.path());
    }

    void everyKindReadsBackAsWritten() {
        const auto appendAll = [&](const auto&... records) {
            (writer_.append(runId, records), ...);
        };
        appendAll(calls, files, regions, faults, switches, tasks);
        assertHoldsSamples(writer_.path());
    }

    void manyCallsAreSmallAndKeepTheirTransfers() {
        constexpr std::uint32_t count = 200'000;
        const SystemCalls whole = interleavedWrites(count);
        writer_.append(runId, whole);
        assertBetween("bytes a call", 1, 6,
                      static_cast<double>(std::filesystem::file_size(writer_.path())) / count);

        const DatafileReader reader(writer_.path());
        CPPUNIT_ASSERT(reader.frames().size() > 2);
        std::size_t first = 0;
        for (const FrameEntry& frame : reader.frames()) {
            const SystemCalls part = reader.read<SystemCalls>(frame).value();
            for (std::uint32_t i = 0; i < part.start.size(); ++i) {
                CPPUNIT_ASSERT(part.start[i] == whole.start[first + i] &&
                               part.transfers.call.at(i) == i &&
                               part.transfers.offset[i] == whole.transfers.offset[first + i]);
            }
            first += part.start.size();
        }
        CPPUNIT_ASSERT_EQUAL(std::size_t{count}, first);
    }

    void aMalformedArchiveGivesNothingOrAConsistentRecord() {
        const std::string archive = encodeRecord(calls);
        std::size_t refused = 0;
        for (std::size_t at = 0; at < archive.size(); ++at) {
            for (const int change : {1, 0x10, 0x80}) {
                std::string spoiled = archive;
                spoiled[at] = static_cast<char>(spoiled[at] ^ change);
                const auto record = decodeRecord<SystemCalls>(spoiled);
                if (record)
                    CPPUNIT_ASSERT(decodeRecord<SystemCalls>(encodeRecord(*record)) == record);
                refused += record ? 0 : 1;
            }
        }
        CPPUNIT_ASSERT(refused > 0);
    }
};

CPPUNIT_TEST_SUITE_REGISTRATION(SystemRecordsTest);

}  // namespace pca::test
