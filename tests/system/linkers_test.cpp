// What linkers may do to symbols and debug information must not change a count or a name.
#include <cppunit/extensions/HelperMacros.h>

#include "tests/support/recording.h"
#include "tests/support/skip.h"
#include "tests/system/source_tree.h"

namespace pca::test {
namespace {

// gcc puts main and `rare` in sections of their own, and the unused routines together in .text.
const std::string source = R"(volatile int sink;
#define ONE(n) void unused##n(int x) { for (int i = 0; i < x; ++i) sink += i * n; sink = x; }
#define FIVE(n) ONE(n##0) ONE(n##1) ONE(n##2) ONE(n##3) ONE(n##4)
#define MANY(n) FIVE(n##0) FIVE(n##1) FIVE(n##2) FIVE(n##3) FIVE(n##4)
MANY(1) MANY(2) MANY(3) MANY(4)
__attribute__((cold, noinline)) static void rare(void) {
    sink = 1;
}
__attribute__((hot, noinline)) static void often(void) {
    sink = 2;
}
int main(void) {
    for (sink = 0; sink < 300; ++sink) {
        const int i = sink;
        often();
        if (i % 100 == 0) {
            rare();
            sink = 3;
        }
        sink = i;
    }
}
)";

}  // namespace

class LinkersTest : public SourceTreeFixture {
    CPPUNIT_TEST_SUITE(LinkersTest);
    CPPUNIT_TEST(goldLeavesDroppedRoutinesOverLiveOnes);
    CPPUNIT_TEST(localSymbolsAreDiscarded);
    CPPUNIT_TEST(sectionsAreCompressedWithZstd);
    CPPUNIT_TEST(eachBlockHasASymbol);
    CPPUNIT_TEST(splitUnitsAreMissing);
    CPPUNIT_TEST_SUITE_END();

    void build(Words words) const {
        tree.write("a.c", source);
        words.insert(words.end(), {"-g", "-O2", "-o", "a", "a.c"});
        outputOf({.words = words, .directory = tree.path()});
    }

    void assertCounts() const {
        pca({"collect", "-q", "counts", "--", "./a"});
        const Report entries(tree.path("a.pca"));
        CPPUNIT_ASSERT_EQUAL(1.0, entries.value({{"routine", "main"}}));
        CPPUNIT_ASSERT_EQUAL(300.0, entries.value({{"routine", "often"}}));
        CPPUNIT_ASSERT_EQUAL(3.0, entries.value({{"routine", "rare"}}));
        CPPUNIT_ASSERT_EQUAL(304.0, entries.total());
        const Report lines(tree.path("a.pca"), {"--by", "line"});
        CPPUNIT_ASSERT_EQUAL(3.0, lines.value({{"routine", "main"}, {"line", "18"}}));
        CPPUNIT_ASSERT_EQUAL(300.0, lines.value({{"routine", "main"}, {"line", "20"}}));
    }

    void goldLeavesDroppedRoutinesOverLiveOnes() {
        requireTool("ld.gold");
        build({"gcc", "-fuse-ld=gold", "-Wl,--gc-sections"});
        assertCounts();
    }

    void localSymbolsAreDiscarded() {
        build({"gcc", "-Wl,--discard-all"});
        assertCounts();
    }

    void sectionsAreCompressedWithZstd() {
        build({"gcc", "-Wl,--compress-debug-sections=zstd"});
        assertCounts();
    }

    void eachBlockHasASymbol() {
        build({requireTool("clang-16"), "-fbasic-block-sections=all"});
        assertCounts();
    }

    void splitUnitsAreMissing() {
        build({"gcc", "-gsplit-dwarf"});
        outputOf({.words = {"rm", "a.dwo"}, .directory = tree.path()});
        assertCounts();
        assertContains(pca({"export", "a.pca", "--to", "lcov"}).output, "\nFN:9,often\n");
    }
};

CPPUNIT_TEST_SUITE_REGISTRATION(LinkersTest);

}  // namespace pca::test
