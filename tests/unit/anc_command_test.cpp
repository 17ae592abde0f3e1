// `pca anc` on a source tree alone, with no datafile.
#include <cppunit/extensions/HelperMacros.h>

#include <filesystem>
#include <optional>

#include "tests/support/assertions.h"
#include "tests/support/paths.h"
#include "tests/support/scratch.h"

namespace pca::test {

class AncCommandTest : public CppUnit::TestFixture {
    CPPUNIT_TEST_SUITE(AncCommandTest);
    CPPUNIT_TEST(addsListsAndRemoves);
    CPPUNIT_TEST(refusesWhatIsUnclear);
    CPPUNIT_TEST_SUITE_END();

    const std::string source_ =
        "void usage(void) {\n    puts(\"\xe9 <&>\");\n}\n\nint load(void) {\n    return -1;\n}\n";
    std::optional<Scratch> scratch_;

    Outcome anc(Words words) const {
        words.insert(words.begin(), {pcaPath(), "anc"});
        return run({.words = words, .directory = scratch_->path("build")});
    }

    void assertListed(const std::string& expected, const Words& words = {"list"}) const {
        CPPUNIT_ASSERT_EQUAL(expected, anc(words).output);
    }

public:
    void setUp() override {
        scratch_.emplace();
        for (const char* name : {".git/HEAD", "build/Makefile", "src/dump.c"})
            scratch_->write(name, "");
        scratch_->write("src/a.c", source_);
        scratch_->write("tool/TOOL.F90", "subroutine Solve\nend\n");
    }
    void tearDown() override { scratch_.reset(); }

private:
    void addsListsAndRemoves() {
        for (const char* element : {"a.c:6", "usage", "../src/dump.c", "SOLVE", "src/a.c:2"}) {
            assertStatus(0, anc({"add", element, "--reason", "first"}));
        }
        assertStatus(0, anc({"add", "a.c:6", "--reason", "a\x1b<b>"}));
        assertLacks(readFile(scratch_->path("pca.xml")), scratch_->path());
        assertListed(
            "usage in src/a.c:1-3: first\nsrc/dump.c: first\nsolve in tool/TOOL.F90:1-2: first\n"
            "src/a.c:2 in usage: first\nsrc/a.c:6 in load: a\\x1b<b>\n");

        std::string changed = "\xef\xbb\xbf// new\r\n" + source_;
        scratch_->write("src/a.c", changed.replace(changed.find("puts"), 4, "warn"));
        assertListed("src/a.c:7 in load: a\\x1b<b>\n", {"list", "load"});
        assertListed(
            "usage in src/a.c:1-3: first [stale: its code has changed]\n"
            "src/a.c:2 in usage: first [stale: its code has changed]\n",
            {"list", "--stale"});
        std::filesystem::remove(scratch_->path("src/dump.c"));
        assertContains(anc({"list", "dump.c"}).output, "[stale: its module cannot be read");

        assertStatus(0, anc({"remove", "a.c:7"}));
        assertStatus(0, anc({"remove", "--stale"}));
        assertListed("solve in tool/TOOL.F90:1-2: first\n");
    }

    void refusesWhatIsUnclear() {
        scratch_->write("tool/a.c", source_);
        const auto assertRefused = [&](int status, const std::string& message, const Words& words) {
            const Outcome outcome = anc(words);
            assertStatus(status, outcome);
            assertContains(outcome.errors, message);
        };
        assertRefused(2, "--reason", {"add", "usage"});
        assertRefused(2, "add, remove and list", {"show"});
        assertRefused(1, "fits both src/a.c and tool/a.c", {"add", "usage", "--reason=r"});
        assertRefused(1, "no routine or module", {"add", "nothing", "--reason=r"});
        assertRefused(1, "no code there", {"add", "src/a.c:4", "--reason=r"});
        assertRefused(1, "ends at line 7", {"add", "src/a.c:5-8", "--reason=r"});
        assertRefused(1, "no ANC entry matches", {"remove", "usage"});
        CPPUNIT_ASSERT(!std::filesystem::exists(scratch_->path("pca.xml")));
        assertStatus(0, anc({"add", "usage in tool/a.c", "--reason=r"}));
        assertListed("usage in tool/a.c:1-3: r\n");
    }
};

CPPUNIT_TEST_SUITE_REGISTRATION(AncCommandTest);

}  // namespace pca::test
