// Bytes by file, against what programs tell of themselves and what strace sees of real ones.
#include <cppunit/extensions/HelperMacros.h>
#include <fnmatch.h>
#include <sys/stat.h>

#include <filesystem>
#include <sstream>

#include "common/base/printable.h"
#include "tests/support/assertions.h"
#include "tests/support/paths.h"
#include "tests/support/recording.h"
#include "tests/support/skip.h"
#include "tests/system/strace_log.h"
#include "tests/system/truth.h"

namespace pca::test {

class IoTest : public CppUnit::TestFixture {
    CPPUNIT_TEST_SUITE(IoTest);
    CPPUNIT_TEST(bytesByFileEqualTheTruth);
    CPPUNIT_TEST(anInheritedDescriptorHasItsName);
    CPPUNIT_TEST(aPipeIsNamedByItsEnds);
    CPPUNIT_TEST(blocksFollowSeeksAndAppends);
    CPPUNIT_TEST(bufferedOutputIsChargedToItsFlush);
    CPPUNIT_TEST(unseenTrafficIsMentioned);
    CPPUNIT_TEST(physicalTransfersEqualTheKernels);
    CPPUNIT_TEST(oddNamesPrintSafely);
    CPPUNIT_TEST(tar);
    CPPUNIT_TEST(sort);
    CPPUNIT_TEST(sqlite);
    CPPUNIT_TEST_SUITE_END();

    Scratch scratch_;

    Command here(const Words& words) const {
        return {.words = words, .directory = scratch_.path()};
    }
    Recording record(const Words& words) const { return Recording(here(words), {"-q", "io"}); }
    Recording transfers(const std::string& mode) const {
        return record({testProgram("transfers"), mode});
    }

    static Report bytesOf(const Recording& recording) {
        assertStatus(0, recording.outcome());
        return recording.report({"--by", "file", "--metric", "bytes-read,bytes-written"});
    }

    // Of the files that match the pattern, also in the scratch directory.
    double sumOf(const Report& bytes, const std::string& metric, const std::string& pattern) const {
        double sum = 0;
        for (const Json& row : bytes.rows()) {
            const std::string file = row["file"].text();
            if (file == scratch_.path(pattern) || fnmatch(pattern.c_str(), file.c_str(), 0) == 0)
                sum += row["values"]["bytes-" + metric].number();
        }
        return sum;
    }

    void bytesByFileEqualTheTruth() {
        for (const char* mode :
             {"duplicates", "forksAndExecs", "renames", "vectors", "copies", "sockets", "seeks"}) {
            const Recording recording = transfers(mode);
            const Report bytes = bytesOf(recording);
            CPPUNIT_ASSERT(!truths(recording.outcome(), "written").empty());
            for (const char* metric : {"read", "written"}) {
                for (const auto& [file, truth] : truths(recording.outcome(), metric)) {
                    assertNear(file + " " + metric + " in " + bytes.json()["rows"].text(), truth, 0,
                               sumOf(bytes, metric, file));
                }
            }
        }
    }

    void anInheritedDescriptorHasItsName() {
        const Recording recording(here({testProgram("transfers"), "inherits"}), {"-q", "io"},
                                  {"sh", "-c", R"(exec "$@" 9>given)", "sh"});
        CPPUNIT_ASSERT_EQUAL(300.0, sumOf(bytesOf(recording), "written", "given"));
        struct stat status {};
        stat(scratch_.path("given").c_str(), &status);
        CPPUNIT_ASSERT_EQUAL(
            1.0, recording
                     .report({"--where", "file-key=*/" + std::to_string(status.st_ino), "--where",
                              "file=given"})
                     .total());
    }

    void aPipeIsNamedByItsEnds() {
        const Report bytes = bytesOf(record({"sh", "-c", "head -c 5000 /dev/zero | wc -c"}));
        CPPUNIT_ASSERT_EQUAL(5000.0, sumOf(bytes, "written", "pipe from head to wc*"));
        CPPUNIT_ASSERT_EQUAL(5000.0, sumOf(bytes, "read", "pipe from head to wc*"));
    }

    void blocksFollowSeeksAndAppends() {
        const Recording recording = transfers("seeks");
        const auto blocks = [&](const std::string& metric) {
            std::string text;
            for (const Json& row : recording
                                       .report({"--by", "block", "--metric", metric, "--sort",
                                                "name", "--where", "file=blocks"})
                                       .rows())
                text += row["block"].text() + ":" + row["value"].text() + " ";
            return text;
        };
        CPPUNIT_ASSERT_EQUAL(std::string("1:512 2:512 3:512 9:100 20:512 21:7 "),
                             blocks("bytes-written"));
        CPPUNIT_ASSERT_EQUAL(std::string("2:512 3:512 "), blocks("bytes-read"));
    }

    void bufferedOutputIsChargedToItsFlush() {
        const Report lines =
            transfers("buffers").report({"--by", "line", "--metric", "bytes-written"});
        CPPUNIT_ASSERT_EQUAL(
            100.0, lines.value({{"line", lineHolding("transfers.c", "the flushing line")}}));
        assertContains(lines.json()["notes"].text(), "charged to the line that flushed it");
        assertLacks(lines.json()["notes"].text(), "mapped");
    }

    void unseenTrafficIsMentioned() {
        const Recording recording = transfers("goesUnseen");
        const std::string notes = recording.report().json()["notes"].text();
        assertContains(notes, "not listed: " + scratch_.path("mapped"));
        CPPUNIT_ASSERT_EQUAL(truths(recording.outcome(), "has").at("io_uring") > 0,
                             notes.find("io_uring") != std::string::npos);
    }

    // On a file system in memory both are nothing. Starting a program may fetch a few blocks too.
    void physicalTransfersEqualTheKernels() {
        const Recording recording = record({"sh", "-c",
                                            "dd if=/dev/zero of=big bs=64k count=32 conv=fsync && "
                                            "dd if=big iflag=nocache count=0 && "
                                            "dd if=big of=/dev/null bs=64k && cat /proc/$$/io"});
        assertStatus(0, recording.outcome());
        const std::string& output = recording.outcome().output;
        for (const std::string kind : {"read", "write"}) {
            const double blocks =
                std::stod(output.substr(output.find("\n" + kind + "_bytes:") + kind.size() + 8)) /
                512;
            const double found =
                recording.report({"--metric", "physical-" + kind + "s", "--where", "file=big"})
                    .total();
            assertBetween("physical " + kind + "s", std::min(blocks, 4096.0), blocks, found);
        }
    }

    void oddNamesPrintSafely() {
        const Recording recording = transfers("namesOddly");
        CPPUNIT_ASSERT_EQUAL(77.0 + 88, sumOf(bytesOf(recording), "written", scratch_.path("*")));
        for (const char* command : {"report", "list"}) {
            for (const char* format : {"table", "csv", "json"}) {
                std::istringstream lines(
                    outputOf({.words = {pcaPath(), command, recording.datafile(), "--by", "file",
                                        "--format", format},
                              .environment = {{"COLUMNS", "2000"}}}));
                assertContains(lines.str(), "]0;title");
                for (std::string line; std::getline(lines, line);) {
                    if (line.ends_with('\r')) line.pop_back();
                    CPPUNIT_ASSERT_EQUAL(printable(line), line);
                }
            }
        }
    }

    void assertBytesEqualStraces(const Words& words, const std::string& product) const {
        requireTool(words.front());
        StraceLog truth(here(words));
        std::filesystem::remove(scratch_.path(product));
        const Report bytes = bytesOf(record(words));
        CPPUNIT_ASSERT(truth.bytesWritten[scratch_.path(product)] > 10'000);
        for (const auto& [metric, expected] :
             {std::pair("read", truth.bytesRead), std::pair("written", truth.bytesWritten)}) {
            for (const auto& [file, count] : expected) {
                if (!file.starts_with(scratch_.path()) && !file.starts_with("/usr")) continue;
                assertNear(file + " " + metric, count, 0, sumOf(bytes, metric, file));
            }
        }
    }

    static std::string numbers(int count) {
        std::string text;
        for (int i = 0; i < count; ++i) text += std::to_string(i * 7919 % 10007) + "\n";
        return text;
    }

    void tar() {
        for (int i = 1; i <= 30; ++i)
            scratch_.write("tree/" + std::to_string(i), numbers(i * i * 10));
        assertBytesEqualStraces({"tar", "-cf", "tree.tar", "tree"}, "tree.tar");
    }

    void sort() {
        scratch_.write("unsorted", numbers(50'000));
        assertBytesEqualStraces({"sort", "--parallel=1", "-n", "-o", "sorted", "unsorted"},
                                "sorted");
    }

    void sqlite() {
        assertBytesEqualStraces(
            {"sqlite3", "base",
             "create table t(a); insert into t select zeroblob(200) from "
             "generate_series(1, 2000); update t set a = 1 where rowid % 50 = 0"},
            "base");
    }
};

CPPUNIT_TEST_SUITE_REGISTRATION(IoTest);

}  // namespace pca::test
