#include <cppunit/extensions/HelperMacros.h>

#include <algorithm>
#include <filesystem>

#include "common/datafile/frame.h"
#include "common/datafile/reader.h"
#include "tests/support/assertions.h"
#include "tests/support/paths.h"
#include "tests/unit/made_charts.h"

namespace pca::test {
namespace {

Outcome merge(const MadeFile& output, Words inputs) {
    inputs.insert(inputs.begin(), {pcaPath(), "merge", "-o", output.path()});
    return run({.words = inputs});
}

std::string statesOf(const MadeFile& file) {
    std::string states;
    const Model model({file.path()});
    for (const Run& run : model.runs()) states.append(run.state()).append(";");
    return states;
}

Chart ofAllRuns(const MadeFile& file) {
    Request request;
    request.runs = {"all"};
    return file.chart(request);
}

std::uint64_t offsetOf(const MadeFile& file, FrameKind kind) {
    const DatafileReader reader(file.path());
    return std::ranges::find(reader.frames(), kind, &FrameEntry::kind)->offset;
}

}  // namespace

class MergeTest : public CppUnit::TestFixture {
    CPPUNIT_TEST_SUITE(MergeTest);
    CPPUNIT_TEST(appendsEachFrameOnce);
    CPPUNIT_TEST(completesARunThatWasUnderWay);
    CPPUNIT_TEST(damageMakesARunPartialUntilAGoodCopyComes);
    CPPUNIT_TEST(removedRunsStayRemoved);
    CPPUNIT_TEST(otherFilesAreLeftAlone);
    CPPUNIT_TEST_SUITE_END();

    void appendsEachFrameOnce() {
        const MadeFile first({"10 one"});
        const MadeFile second({"20 two"});
        const MadeFile output({"30 three"});
        const std::string before = readFile(output.path());
        const std::string doubled =
            first.scratch().write("cat.pca", readFile(first.path()) + readFile(first.path()));
        assertStatus(0, merge(output, {doubled, output.path(), second.path(), first.path()}));
        assertRows("three 30, two 20, one 10", ofAllRuns(output));
        const std::string after = readFile(output.path());
        CPPUNIT_ASSERT(after.starts_with(before));

        assertContains(merge(output, {second.path(), first.path()}).errors, "added 0 runs");
        CPPUNIT_ASSERT(after == readFile(output.path()));
    }

    void completesARunThatWasUnderWay() {
        const MadeFile input({"10 one"});
        const MadeFile output;
        const std::string whole = readFile(input.path());
        const std::size_t cut = offsetOf(input, FrameKind::timeSlices) + sizeof(FrameHeader);
        assertStatus(0, merge(output, {input.scratch().write("early.pca", whole.substr(0, cut))}));
        CPPUNIT_ASSERT_EQUAL(std::string("partial;"), statesOf(output));
        assertStatus(0, merge(output, {input.path()}));
        CPPUNIT_ASSERT(whole == readFile(output.path()));
    }

    void damageMakesARunPartialUntilAGoodCopyComes() {
        for (const std::size_t place : {8UL, sizeof(FrameHeader) + 2}) {
            const MadeFile input({"10 one"});
            input.add(MadeRun({"20 two"}));
            std::string bytes = readFile(input.path());
            bytes[offsetOf(input, FrameKind::timeSlices) + place] ^= 1;
            const std::string damaged = input.scratch().write("damaged.pca", bytes);
            const MadeFile output;
            const Outcome outcome = merge(output, {damaged});
            assertStatus(0, outcome);
            assertContains(outcome.errors, damaged + " is damaged");
            CPPUNIT_ASSERT_EQUAL(std::string("partial;complete;"), statesOf(output));

            assertStatus(0, merge(output, {input.path(), damaged}));
            CPPUNIT_ASSERT_EQUAL(std::string("complete;complete;"), statesOf(output));
            assertRows("two 20, one 10", ofAllRuns(output));
        }
    }

    void removedRunsStayRemoved() {
        const MadeFile input({"10 one"});
        input.add(MadeRun({"20 two"}));
        const MadeFile output;
        merge(output, {input.path()});
        assertStatus(0, output.pca("runs", {"--remove", "1"}));
        assertStatus(0, input.pca("runs", {"--rename", "1=back", "--remove", "2"}));
        merge(output, {input.path()});
        assertRows("two 20", ofAllRuns(output));
    }

    void otherFilesAreLeftAlone() {
        const MadeFile input({"10 one"});
        const MadeFile notes;
        writeFile(notes.path(), "my notes");
        assertStatus(1, merge(notes, {input.path()}));
        CPPUNIT_ASSERT_EQUAL(std::string("my notes"), readFile(notes.path()));

        const MadeFile output;
        assertStatus(2, merge(output, {}));
        assertStatus(1, merge(output, {notes.path()}));
        CPPUNIT_ASSERT(!std::filesystem::exists(output.path()));
        assertContains(merge(output, {notes.path(), input.path()}).errors, "not a PCA datafile");
        assertRows("one 10", output.chart());
    }
};

CPPUNIT_TEST_SUITE_REGISTRATION(MergeTest);

}  // namespace pca::test
