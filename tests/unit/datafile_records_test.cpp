#include <cppunit/extensions/HelperMacros.h>

#include <random>

#include "common/datafile/content_hash.h"
#include "common/datafile/frame.h"
#include "common/datafile/names_builder.h"
#include "common/datafile/reader.h"
#include "common/datafile/record_layout.h"
#include "tests/support/paths.h"
#include "tests/support/scratch.h"
#include "tests/unit/sample_records.h"

namespace pca::test {
namespace {

// Without their compression, which may differ between versions of zstd.
std::vector<std::string> archivesOf(const std::string& path) {
    const std::string file = readFile(path);
    const DatafileReader reader(path);
    std::vector<std::string> archives;
    for (const FrameEntry& frame : reader.frames()) {
        const FrameHeader header = parseFrameHeader(file.substr(frame.offset)).value();
        const std::string payload = file.substr(frame.offset + sizeof header, header.payloadLength);
        archives.push_back(unpackArchive(header, payload).value());
    }
    return archives;
}

template <class Value>
void extend(std::vector<Value>& whole, const std::vector<Value>& part) {
    whole.insert(whole.end(), part.begin(), part.end());
}

}  // namespace

class DatafileRecordsTest : public CppUnit::TestFixture {
    CPPUNIT_TEST_SUITE(DatafileRecordsTest);
    CPPUNIT_TEST(everyKindReadsBackAsWritten);
    CPPUNIT_TEST(theGoldenFileReadsWhole);
    CPPUNIT_TEST(theWriterStillMakesTheGoldenArchives);
    CPPUNIT_TEST(theRecordsOfCountsAreAsInTheirGoldenFile);
    CPPUNIT_TEST(anArchiveIsAsDocumented);
    CPPUNIT_TEST(emptyRecordsReadBack);
    CPPUNIT_TEST(manySlicesAndStacksBecomeSeveralFrames);
    CPPUNIT_TEST(eachPartOfManyNamesStandsAlone);
    CPPUNIT_TEST(eachPartOfALargeCodeMapHoldsWholeBodies);
    CPPUNIT_TEST(manyCountsBecomeSeveralFrames);
    CPPUNIT_TEST(aMalformedArchiveGivesNothingOrAConsistentRecord);
    CPPUNIT_TEST(theContentHashIsLengthAndCrc);
    CPPUNIT_TEST_SUITE_END();

    void assertHoldsSamples(const std::string& path) {
        const DatafileReader reader(path);
        const std::vector<FrameEntry>& frames = reader.frames();
        CPPUNIT_ASSERT(reader.damage().empty());
        CPPUNIT_ASSERT_EQUAL(std::size_t{8}, frames.size());
        CPPUNIT_ASSERT(reader.read<RunStart>(frames[0]) == samples_.start);
        CPPUNIT_ASSERT(reader.read<RunEnd>(frames[1]) == samples_.end);
        CPPUNIT_ASSERT(reader.read<RunEdit>(frames[2]) == samples_.edit);
        CPPUNIT_ASSERT(reader.read<Roster>(frames[3]) == samples_.roster);
        CPPUNIT_ASSERT(reader.read<Stacks>(frames[4]) == samples_.stacks);
        CPPUNIT_ASSERT(reader.read<TimeSlices>(frames[5]) == samples_.slices);
        CPPUNIT_ASSERT(reader.read<Names>(frames[6]) == samples_.names);
        CPPUNIT_ASSERT(reader.read<SourceText>(frames[7]) == samples_.source);
        CPPUNIT_ASSERT(RunId{frames[5].owner} == samples_.run);
        CPPUNIT_ASSERT(ImageKey{frames[6].owner} == samples_.image);
        CPPUNIT_ASSERT(ContentHash{frames[7].owner} == samples_.hash);
    }

    void everyKindReadsBackAsWritten() {
        samples_.appendTo(writer_);
        assertHoldsSamples(writer_.path());
    }

    void theGoldenFileReadsWhole() { assertHoldsSamples(sourcePath("tests/golden/v1.pca")); }

    void theWriterStillMakesTheGoldenArchives() {
        samples_.appendTo(writer_);
        CPPUNIT_ASSERT(archivesOf(sourcePath("tests/golden/v1.pca")) == archivesOf(writer_.path()));
    }

    void theRecordsOfCountsAreAsInTheirGoldenFile() {
        const std::string golden = sourcePath("tests/golden/v1-counts.pca");
        const DatafileReader reader(golden);
        const std::vector<FrameEntry>& frames = reader.frames();
        CPPUNIT_ASSERT_EQUAL(std::size_t{5}, frames.size());
        CPPUNIT_ASSERT(reader.read<CodeMap>(frames[0]) == counted_.map);
        CPPUNIT_ASSERT(reader.read<Probes>(frames[1]) == counted_.probes);
        CPPUNIT_ASSERT(reader.read<Counts>(frames[2]) == counted_.counts);
        CPPUNIT_ASSERT(reader.read<Calls>(frames[3]) == counted_.calls);
        CPPUNIT_ASSERT(reader.read<Events>(frames[4]) == counted_.events);
        CPPUNIT_ASSERT(CodeKey{frames[0].owner} == counted_.code);

        counted_.appendTo(writer_);
        CPPUNIT_ASSERT(archivesOf(golden) == archivesOf(writer_.path()));
    }

    void anArchiveIsAsDocumented() {
        using namespace std::string_literals;
        CPPUNIT_ASSERT_EQUAL("\2\0\0\0\xac\2"s + "\1\0\0\0\3"s + "\1\0\0\0\0"s + "\2\0\0\0no"s,
                             encodeRecord(RunEnd{300, 3, 0, "no"}));
    }

    void emptyRecordsReadBack() {
        writer_.append(samples_.run, Roster{});
        writer_.append(samples_.image, Names{});
        writer_.append(samples_.hash, SourceText{});
        const DatafileReader reader(writer_.path());
        CPPUNIT_ASSERT(reader.read<Roster>(reader.frames().at(0)) == Roster{});
        CPPUNIT_ASSERT(reader.read<Names>(reader.frames().at(1)) == Names{});
        CPPUNIT_ASSERT(reader.read<SourceText>(reader.frames().at(2)) == SourceText{});
    }

    void manySlicesAndStacksBecomeSeveralFrames() {
        std::mt19937_64 random(1);
        const auto anySize = [&] { return random() >> random() % 64; };
        TimeSlices slices;
        Stacks stacks;
        for (std::uint32_t i = 0; i < 150'000; ++i) {
            slices.thread.push_back(anySize());
            slices.end.push_back(anySize());
            slices.duration.push_back(anySize());
            slices.stack.push_back(anySize());
            slices.state.push_back(static_cast<ThreadState>(random() % 4));
            slices.service.push_back(anySize());
            slices.samples.push_back(anySize());
            stacks.parent.push_back(random() % (i + 1));
            stacks.image.push_back(1 + random() % 300);
            stacks.address.push_back(FileAddress{anySize()});
        }
        writer_.append(samples_.run, slices);
        writer_.append(samples_.run, stacks);

        const DatafileReader reader(writer_.path());
        CPPUNIT_ASSERT(reader.frames().size() >= 4);
        TimeSlices allSlices;
        Stacks allStacks;
        for (const FrameEntry& frame : reader.frames()) {
            if (frame.kind == FrameKind::stacks) {
                const Stacks part = reader.read<Stacks>(frame).value();
                CPPUNIT_ASSERT_EQUAL(allStacks.parent.size() + 1, std::size_t{part.first});
                extend(allStacks.parent, part.parent);
                extend(allStacks.image, part.image);
                extend(allStacks.address, part.address);
                continue;
            }
            const TimeSlices part = reader.read<TimeSlices>(frame).value();
            extend(allSlices.thread, part.thread);
            extend(allSlices.end, part.end);
            extend(allSlices.duration, part.duration);
            extend(allSlices.stack, part.stack);
            extend(allSlices.state, part.state);
            extend(allSlices.service, part.service);
            extend(allSlices.samples, part.samples);
        }
        CPPUNIT_ASSERT(allSlices == slices);
        CPPUNIT_ASSERT(allStacks == stacks);
    }

    // Address A is in routine "rA/10", on line A of module "mA/100".
    void eachPartOfManyNamesStandsAlone() {
        constexpr std::uint32_t count = 20'000;
        NamesBuilder builder;
        for (std::uint32_t address = 0; address < count; ++address) {
            const auto module = builder.addModule({"m" + std::to_string(address / 100), {}});
            const RoutineName routine{"r" + std::to_string(address / 10), "", {}, module, 1};
            builder.addAddress(FileAddress{address});
            builder.addFrame(builder.addRoutine(routine), module, address);
        }
        writer_.append(samples_.image, builder.names());

        const DatafileReader reader(writer_.path());
        CPPUNIT_ASSERT(reader.frames().size() > 1);
        std::uint32_t address = 0;
        for (const FrameEntry& frame : reader.frames()) {
            const Names part = reader.read<Names>(frame).value();
            for (std::size_t i = 0; i < part.address.size(); ++i, ++address) {
                const RoutineName& routine = part.routines[part.routine[i]];
                CPPUNIT_ASSERT(part.address[i] == FileAddress{address} && part.line[i] == address);
                CPPUNIT_ASSERT_EQUAL("r" + std::to_string(address / 10), routine.name);
                CPPUNIT_ASSERT_EQUAL("m" + std::to_string(address / 100),
                                     part.modules[routine.module].path);
                CPPUNIT_ASSERT_EQUAL(routine.module, part.module[i]);
            }
        }
        CPPUNIT_ASSERT_EQUAL(count, address);
    }

    // Body B is routine "rB" of module "mB", and each of its pieces is on line B.
    void eachPartOfALargeCodeMapHoldsWholeBodies() {
        constexpr std::uint32_t bodies = 500;
        constexpr std::size_t paths = 100;
        constexpr std::size_t pieces = 3 * paths;
        CodeMap map;
        for (std::uint32_t body = 0; body < bodies; ++body) {
            map.modules.push_back({"m" + std::to_string(body), {}});
            map.routines.push_back({"r" + std::to_string(body), "", {}, body, 1});
            map.bodies.entry.push_back(FileAddress{body});
            map.bodies.routine.push_back(body);
            map.codepaths.address.resize((body + 1) * paths, FileAddress{body});
            for (auto* column : {&map.pieces.routine, &map.pieces.module, &map.pieces.line}) {
                column->resize((body + 1) * pieces, body);
            }
        }
        map.bodies.generated.resize(bodies);
        map.bodies.codepaths.resize(bodies, paths);
        map.codepaths.exit.resize(bodies * paths);
        map.codepaths.target = map.codepaths.address;
        map.codepaths.noise = map.codepaths.noisyBranch = std::vector<std::uint8_t>(bodies * paths);
        map.codepaths.pieces.resize(bodies * paths, pieces / paths);
        map.pieces.instructions = map.pieces.instance = map.pieces.line;
        map.pieces.statement.resize(bodies * pieces);
        writer_.append(counted_.code, map);

        const DatafileReader reader(writer_.path());
        CPPUNIT_ASSERT(reader.frames().size() > 1);
        std::uint32_t body = 0;
        for (const FrameEntry& frame : reader.frames()) {
            const CodeMap part = reader.read<CodeMap>(frame).value();
            CPPUNIT_ASSERT_EQUAL(part.bodies.entry.size(), part.routines.size());
            for (std::size_t i = 0; i < part.bodies.entry.size(); ++i, ++body) {
                const RoutineName& routine = part.routines[part.bodies.routine[i]];
                CPPUNIT_ASSERT_EQUAL("r" + std::to_string(body), routine.name);
                CPPUNIT_ASSERT_EQUAL("m" + std::to_string(body), part.modules[routine.module].path);
                CPPUNIT_ASSERT(part.codepaths.address.at(i * paths) == FileAddress{body});
                CPPUNIT_ASSERT_EQUAL(body, part.pieces.line.at(i * pieces));
                CPPUNIT_ASSERT_EQUAL(routine.module, part.pieces.module.at(i * pieces));
                CPPUNIT_ASSERT_EQUAL(part.bodies.routine[i], part.pieces.routine.at(i * pieces));
            }
        }
        CPPUNIT_ASSERT_EQUAL(bodies, body);
    }

    void manyCountsBecomeSeveralFrames() {
        Counts counts = counted_.counts;
        for (std::uint32_t i = 0; i < 150'000; ++i) {
            counts.what.push_back(Counted::executions);
            counts.address.push_back(FileAddress{i});
            counts.instructions.push_back(i % 7);
            counts.count.push_back(i);
        }
        writer_.append(counted_.run, counts);

        const DatafileReader reader(writer_.path());
        CPPUNIT_ASSERT(reader.frames().size() > 1);
        Counts all;
        for (const FrameEntry& frame : reader.frames()) {
            const Counts part = reader.read<Counts>(frame).value();
            std::tie(all.thread, all.image, all.time) =
                std::tie(part.thread, part.image, part.time);
            extend(all.what, part.what);
            extend(all.address, part.address);
            extend(all.instructions, part.instructions);
            extend(all.count, part.count);
        }
        CPPUNIT_ASSERT(all == counts);
    }

    // As if the checksums had missed the damage. encodeRecord() throws at an inconsistent record.
    template <class Record>
    static void assertSurvivesDamage(const Record& record) {
        const std::string archive = encodeRecord(record);
        for (std::size_t i = 0; i < archive.size(); ++i) {
            CPPUNIT_ASSERT(!decodeRecord<Record>(archive.substr(0, i)));
            for (const char byte : {'\x00', '\x7f', '\xff'}) {
                std::string spoilt = archive;
                spoilt[i] = byte;
                const std::optional<Record> found = decodeRecord<Record>(spoilt);
                CPPUNIT_ASSERT(!found || decodeRecord<Record>(encodeRecord(*found)) == found);
            }
        }
    }

    void aMalformedArchiveGivesNothingOrAConsistentRecord() {
        assertSurvivesDamage(samples_.start);
        assertSurvivesDamage(samples_.roster);
        assertSurvivesDamage(samples_.stacks);
        assertSurvivesDamage(samples_.slices);
        assertSurvivesDamage(samples_.names);
        assertSurvivesDamage(counted_.map);
        assertSurvivesDamage(counted_.probes);
        assertSurvivesDamage(counted_.counts);
        assertSurvivesDamage(counted_.calls);
        assertSurvivesDamage(counted_.events);
    }

    // cbf43926 is CRC-32's published check value.
    void theContentHashIsLengthAndCrc() {
        CPPUNIT_ASSERT(hashContent("123456789") == ContentHash{0x80000009cbf43926});
        CPPUNIT_ASSERT(hashContent("") != ContentHash{});
    }

    Scratch scratch_;
    SampleRecords samples_;
    SampleCountRecords counted_;
    DatafileWriter writer_{scratch_.path("records.pca")};
};

CPPUNIT_TEST_SUITE_REGISTRATION(DatafileRecordsTest);

}  // namespace pca::test
