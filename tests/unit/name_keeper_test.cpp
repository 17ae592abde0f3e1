#include "collector/record/names/name_keeper.h"

#include <cppunit/extensions/HelperMacros.h>

#include <filesystem>
#include <future>

#include "common/datafile/content_hash.h"
#include "common/datafile/frame.h"
#include "tests/support/paths.h"
#include "tests/support/process.h"
#include "tests/support/scratch.h"
#include "tests/unit/named_program.h"

namespace pca::test {

class NameKeeperTest : public CppUnit::TestFixture {
    CPPUNIT_TEST_SUITE(NameKeeperTest);
    CPPUNIT_TEST(anAddressIsStoredOnceAcrossCallsAndRuns);
    CPPUNIT_TEST(aDamagedFrameIsStoredAgain);
    CPPUNIT_TEST(imagesThatWereForgottenAreNotStoredAgain);
    CPPUNIT_TEST(ownImagesHaveLinesAndAreTheUsers);
    CPPUNIT_TEST(onlyAnOwnImageGetsLinesFromItsDebugFile);
    CPPUNIT_TEST(aKeyFollowsContentAndNotThePath);
    CPPUNIT_TEST(sourceIsHashedAndKeptOnce);
    CPPUNIT_TEST(sourceNewerThanTheImageIsNotTrusted);
    CPPUNIT_TEST(aDeletedImageKeepsItsNames);
    CPPUNIT_TEST(anOverwrittenImageGetsNone);
    CPPUNIT_TEST(aTruncatedImageDoesNotKillAThreadThatBlocksSignals);
    CPPUNIT_TEST_SUITE_END();

    template <class Record>
    std::vector<Record> stored(FrameKind kind) const {
        const DatafileReader reader(writer_.path());
        std::vector<Record> records;
        for (const FrameEntry& frame : reader.frames()) {
            if (frame.kind != kind) continue;
            if (auto record = reader.read<Record>(frame)) records.push_back(*record);
        }
        return records;
    }

    std::vector<Names> storedNames() const { return stored<Names>(FrameKind::names); }

    void collect(const std::string& program, const std::vector<FileAddress>& addresses,
                 const NamingOptions& options = {}) {
        NameKeeper keeper(writer_, options);
        const auto file = openElf(program);
        keeper.store(keeper.enrol(1, *file, true), file, addresses);
    }

    // The file, as if it were at another path.
    static std::shared_ptr<const ElfFile> placed(const std::string& file, const std::string& path) {
        return std::make_shared<const ElfFile>(Descriptor::open(file, 0), path);
    }

    void anAddressIsStoredOnceAcrossCallsAndRuns() {
        const auto file = openElf(namedProgram("c-gcc"));
        const std::vector<FileAddress> in = addressesIn(file->path(), {"outer"});
        NameKeeper keeper(writer_, {});
        const ImageUse image = keeper.enrol(1, *file, true);
        keeper.store(image, file, std::vector{in[2], in[0], in[2]});
        keeper.store(image, file, std::vector{in[1], in[0]});
        keeper.store(image, file, std::vector{in[1]});
        collect(file->path(), {in[3], in[2], in[1], in[0]});

        const std::vector<Names> names = storedNames();
        CPPUNIT_ASSERT_EQUAL(std::size_t{3}, names.size());
        CPPUNIT_ASSERT((names[0].address == std::vector{in[0], in[2]}));
        CPPUNIT_ASSERT(names[1].address == std::vector{in[1]});
        CPPUNIT_ASSERT(names[2].address == std::vector{in[3]});
        CPPUNIT_ASSERT_EQUAL(std::string("outer"), stacksOf(names[2]).at(0).back().routine);
    }

    void aDamagedFrameIsStoredAgain() {
        const std::string program = namedProgram("c-gcc");
        collect(program, addressesIn(program, {"outer"}));
        const std::vector<Names> whole = storedNames();
        std::string bytes = readFile(writer_.path());
        bytes[fileHeaderSize + sizeof(FrameHeader) + 20] ^= 1;
        writeFile(writer_.path(), bytes);
        CPPUNIT_ASSERT(storedNames().empty());

        collect(program, addressesIn(program, {"outer"}));
        CPPUNIT_ASSERT(storedNames() == whole);
    }

    void imagesThatWereForgottenAreNotStoredAgain() {
        constexpr std::size_t images = 1100;
        const auto file = openElf(namedProgram("c-gcc"));
        NameKeeper keeper(writer_, {});
        ImageUse image = keeper.enrol(1, *file, true);
        for (std::size_t i = 0; i < images + 20; ++i) {
            image.key = ImageKey{i % images};
            keeper.store(image, file, std::vector{FileAddress{0}});
        }
        CPPUNIT_ASSERT_EQUAL(images, storedNames().size());
    }

    void ownImagesHaveLinesAndAreTheUsers() {
        const std::string program = namedProgram("c-gcc");
        outputOf({{"objcopy", "--strip-debug", program, scratch_.path("stripped")}});
        NameKeeper keeper(writer_, {.ownImages = {"/bin/sh"}});
        CPPUNIT_ASSERT(keeper.enrol(1, *placed(program, "/home/a/lib/libx.so"), false).own);
        CPPUNIT_ASSERT(keeper.enrol(2, *placed(program, "/usr/local/lib/libx.so"), false).own);
        CPPUNIT_ASSERT(!keeper.enrol(3, *placed(program, "/usr/lib/libx.so"), false).own);
        CPPUNIT_ASSERT(keeper.enrol(4, *placed(program, "/usr/bin/x"), true).own);
        const std::string shell = std::filesystem::canonical("/bin/sh");
        CPPUNIT_ASSERT(keeper.enrol(5, *placed(program, shell), false).own);
        const ImageUse stripped = keeper.enrol(6, *openElf(scratch_.path("stripped")), true);
        CPPUNIT_ASSERT(!stripped.own && !stripped.hasLines);
    }

    void onlyAnOwnImageGetsLinesFromItsDebugFile() {
        const std::string program = namedProgram("c-gcc");
        outputOf({{"objcopy", "--strip-all", program, scratch_.path("stripped")}});
        const auto file = placed(scratch_.path("stripped"), "/usr/bin/x");
        NameKeeper keeper(writer_, {{}, false, scratch_.path("debug")});
        const auto innermost = [&](bool namedProgram) {
            keeper.store(keeper.enrol(1, *file, namedProgram), file,
                         addressesIn(program, {"outer"}));
            return openingsOf(stacksOf(storedNames().back()));
        };

        CPPUNIT_ASSERT(innermost(true).empty());
        const std::string& id = file->buildId();
        scratch_.write("debug/.build-id/" + id.substr(0, 2) + "/" + id.substr(2) + ".debug",
                       readFile(program));
        CPPUNIT_ASSERT((innermost(false) == Openings{{"outer", {":0"}}}));
        assertRoutines(program, innermost(true), {"outer", "middle", "leaf"});
    }

    void aKeyFollowsContentAndNotThePath() {
        NameKeeper keeper(writer_, {});
        const auto keyOf = [&](const std::string& path) {
            return keeper.enrol(1, *openElf(path), true).key;
        };
        std::string bytes = readFile(namedProgram("c-anonymous"));
        CPPUNIT_ASSERT(keyOf(namedProgram("c-anonymous")) == keyOf(scratch_.write("copy", bytes)));
        bytes[bytes.find("too many")] = 'T';
        CPPUNIT_ASSERT(keyOf(namedProgram("c-anonymous")) !=
                       keyOf(scratch_.write("edited", bytes)));
        CPPUNIT_ASSERT(keyOf(namedProgram("c-gcc")) != keyOf(namedProgram("c-dwarf4")));
    }

    // The first run does not keep the source, and the later ones have no new addresses.
    void sourceIsHashedAndKeptOnce() {
        const std::string program = namedProgram("c-gcc");
        const std::string text = readFile(sourcePath("tests/programs/names/plain.c"));
        for (const bool keep : {false, true, true}) {
            collect(program, addressesIn(program, {"outer"}), {{}, keep});
            const auto sources = stored<SourceText>(FrameKind::sourceText);
            CPPUNIT_ASSERT(sources == std::vector<SourceText>(keep ? 1 : 0, {text}));
        }
        CPPUNIT_ASSERT(storedNames().at(0).modules.at(0).hash == hashContent(text));
    }

    void sourceNewerThanTheImageIsNotTrusted() {
        const std::string program = scratch_.write("old", readFile(namedProgram("c-gcc")));
        const auto edited =
            std::filesystem::last_write_time(sourcePath("tests/programs/names/plain.c"));
        std::filesystem::last_write_time(program, edited - std::chrono::seconds(2));
        collect(program, addressesIn(program, {"outer"}), {{}, true});
        CPPUNIT_ASSERT(storedNames().at(0).modules.at(0).hash == ContentHash{});
        CPPUNIT_ASSERT(stored<SourceText>(FrameKind::sourceText).empty());
    }

    // Stores one address, lets `interfere` loose on the file, and then stores the others.
    void storeAround(const std::function<void(const std::string&)>& interfere) {
        const auto file = openElf(scratch_.write("program", readFile(namedProgram("c-gcc"))));
        const std::vector<FileAddress> addresses = addressesIn(file->path(), {"outer", "main"});
        NameKeeper keeper(writer_, {});
        const ImageUse image = keeper.enrol(1, *file, true);
        keeper.store(image, file, std::span(addresses).first(1));
        interfere(file->path());
        keeper.store(image, file, addresses);
    }

    void aDeletedImageKeepsItsNames() {
        storeAround([](const std::string& path) { std::filesystem::remove(path); });
        assertRoutines("program", openingsOf(stacksOf(storedNames().at(1))), {"main", "leaf"});
    }

    void anOverwrittenImageGetsNone() {
        storeAround([](const std::string& path) { writeFile(path, ""); });
        storeAround(
            [](const std::string& path) { writeFile(path, readFile(namedProgram("c-O0"))); });
        CPPUNIT_ASSERT_EQUAL(std::size_t{1}, storedNames().size());
    }

    void aTruncatedImageDoesNotKillAThreadThatBlocksSignals() {
        const auto file = openElf(scratch_.write("program", readFile(namedProgram("c-gcc"))));
        writeFile(file->path(), "");
        auto enrolling = std::async(std::launch::async, [&] {
            sigset_t all;
            sigfillset(&all);
            pthread_sigmask(SIG_BLOCK, &all, nullptr);
            return NameKeeper(writer_, {}).enrol(1, *file, true);
        });
        CPPUNIT_ASSERT(!enrolling.get().hasLines);
    }

    Scratch scratch_;
    DatafileWriter writer_{scratch_.path("names.pca")};
};

CPPUNIT_TEST_SUITE_REGISTRATION(NameKeeperTest);

}  // namespace pca::test
