#include <cppunit/extensions/HelperMacros.h>

#include <algorithm>
#include <filesystem>

#include "common/base/error.h"
#include "tests/support/assertions.h"
#include "tests/support/scratch.h"
#include "tests/unit/named_program.h"

namespace pca::test {

class ElfFileTest : public CppUnit::TestFixture {
    CPPUNIT_TEST_SUITE(ElfFileTest);
    CPPUNIT_TEST(itAgreesWithBinutils);
    CPPUNIT_TEST(aFileWithoutSectionsStillHasItsBuildId);
    CPPUNIT_TEST(rangesOutsideTheFileAreEmpty);
    CPPUNIT_TEST(otherFilesAreRefused);
    CPPUNIT_TEST(aTruncatedFileReadsAsZerosAndSaysThatItChanged);
    CPPUNIT_TEST(touchingOrDeletingChangesNothing);
    CPPUNIT_TEST_SUITE_END();

    std::string copy() const { return scratch_.write("copy", readFile(namedProgram("c-gcc"))); }

    void itAgreesWithBinutils() {
        const auto file = openElf(copy());
        assertContains(outputOf({{"readelf", "--notes", file->path()}}),
                       ": " + file->buildId() + "\n");
        outputOf({{"objcopy", "-O", "binary", "-j", ".text", file->path(), scratch_.path("text")}});
        const auto text = file->bytes(file->section(".text").value());
        CPPUNIT_ASSERT(readFile(scratch_.path("text")) == std::string(text.begin(), text.end()));
        CPPUNIT_ASSERT(!file->section(".tex"));
        CPPUNIT_ASSERT(openElf(namedProgram("c-anonymous"))->buildId().empty());
    }

    void aFileWithoutSectionsStillHasItsBuildId() {
        const auto whole = openElf(copy());
        const auto cut = openElf(
            scratch_.write("cut", readFile(whole->path()).substr(0, whole->header().e_shoff)));
        CPPUNIT_ASSERT(cut->sections().empty());
        CPPUNIT_ASSERT_EQUAL(whole->segments().size(), cut->segments().size());
        CPPUNIT_ASSERT_EQUAL(whole->buildId(), cut->buildId());
    }

    void rangesOutsideTheFileAreEmpty() {
        const auto file = openElf(copy());
        const std::uint64_t size = file->status().st_size;
        CPPUNIT_ASSERT_EQUAL(size, file->bytes(0, size).size());
        CPPUNIT_ASSERT(file->bytes(1, size).empty());
        CPPUNIT_ASSERT(file->bytes(8, ~0UL).empty());
        CPPUNIT_ASSERT(file->table<std::uint64_t>(0, (1UL << 61) + 1).empty());
    }

    void otherFilesAreRefused() {
        std::string narrow = readFile(copy());
        narrow[EI_CLASS] = ELFCLASS32;
        CPPUNIT_ASSERT_THROW(openElf(scratch_.write("narrow", narrow)), Error);
        CPPUNIT_ASSERT_THROW(openElf(scratch_.write("script", std::string(99, '#'))), Error);
        CPPUNIT_ASSERT_THROW(openElf(scratch_.write("empty", "")), Error);
        CPPUNIT_ASSERT_THROW(openElf(scratch_.path()), Error);
    }

    void aTruncatedFileReadsAsZerosAndSaysThatItChanged() {
        const auto file = openElf(copy());
        const auto text = file->bytes(file->section(".text").value());
        std::filesystem::resize_file(file->path(), 0);
        CPPUNIT_ASSERT(std::ranges::all_of(text, [](std::uint8_t byte) { return byte == 0; }));
        CPPUNIT_ASSERT(file->changed());
    }

    void touchingOrDeletingChangesNothing() {
        const auto file = openElf(copy());
        std::filesystem::last_write_time(file->path(), std::filesystem::file_time_type{});
        std::filesystem::remove(file->path());
        CPPUNIT_ASSERT(!file->changed());
    }

    Scratch scratch_;
};

CPPUNIT_TEST_SUITE_REGISTRATION(ElfFileTest);

}  // namespace pca::test
