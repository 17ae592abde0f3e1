// Time goes to the thread, process and image that spent it.
#include <cppunit/extensions/HelperMacros.h>

#include "tests/support/assertions.h"
#include "tests/support/paths.h"
#include "tests/system/time_checks.h"
#include "tests/system/truth.h"

namespace pca::test {

class AttributionTest : public CppUnit::TestFixture {
    CPPUNIT_TEST_SUITE(AttributionTest);
    CPPUNIT_TEST(threadsAreApart);
    CPPUNIT_TEST(childDoesNotInheritTime);
    CPPUNIT_TEST(execChangesImageButNotProcess);
    CPPUNIT_TEST(librariesAtOneAddressAreApart);
    CPPUNIT_TEST(namesOutliveProgram);
    CPPUNIT_TEST_SUITE_END();

    // The one row of `viewpoint` in which the routine has time of its own.
    static std::string placeOf(const Recording& recording, const std::string& viewpoint,
                               const std::string& routine) {
        std::vector<Json> rows =
            recording.report({"--by", viewpoint + ",routine"}).rows({{"routine", routine}});
        std::erase_if(rows, [](const Json& row) { return row["value"].number() == 0; });
        CPPUNIT_ASSERT_EQUAL_MESSAGE(routine + " by " + viewpoint, std::size_t{1}, rows.size());
        return rows[0][viewpoint].text();
    }

    static void checkRun(const Recording& recording) {
        assertStatus(0, recording.outcome());
        assertTimesMatchTruth(recording, "cpu");
        assertStacksAreWhole(recording);
        CPPUNIT_ASSERT_EQUAL(std::string("[]"), recording.run()["omissions"].text());
    }

    void threadsAreApart() {
        const Recording recording({.words = {testProgram("family"), "threads"}}, finestInterval);
        checkRun(recording);
        assertContains(placeOf(recording, "thread", "threads"), "family");
        assertContains(placeOf(recording, "thread", "inFirstThread"), "first");
        assertContains(placeOf(recording, "thread", "inSecondThread"), "second");
        CPPUNIT_ASSERT_EQUAL(std::size_t{1}, recording.report({"--by", "process"}).rows().size());
    }

    void childDoesNotInheritTime() {
        const Recording recording({.words = {testProgram("family"), "forks"}}, finestInterval);
        checkRun(recording);
        const std::string parent = placeOf(recording, "process", "inParent");
        CPPUNIT_ASSERT_EQUAL(parent, placeOf(recording, "process", "beforeFork"));
        CPPUNIT_ASSERT(parent != placeOf(recording, "process", "inChild"));
    }

    void execChangesImageButNotProcess() {
        const Recording recording(
            {.words = {testProgram("family"), "execs", testProgram("spawning-static"), "spawned"}},
            finestInterval);
        checkRun(recording);
        assertContains(placeOf(recording, "image", "execs"), "family");
        assertContains(placeOf(recording, "image", "spawned"), "spawning-static");
        CPPUNIT_ASSERT_EQUAL(placeOf(recording, "process", "execs"),
                             placeOf(recording, "process", "spawned"));
    }

    void librariesAtOneAddressAreApart() {
        const Recording recording(
            {.words = {testProgram("family"), "loadsPlugins", testProgram("first-plugin.so"),
                       testProgram("second-plugin.so")}},
            finestInterval);
        checkRun(recording);
        assertContains(placeOf(recording, "image", "inFirstPlugin"), "first-plugin.so");
        assertContains(placeOf(recording, "image", "inSecondPlugin"), "second-plugin.so");
    }

    // As in a configure script: each program is built at one path, runs, and is deleted at once.
    void namesOutliveProgram() {
        const Scratch scratch;
        const std::string script = R"(cp "$1" a.out; ./a.out works; rm a.out
                                      cp "$2" a.out; ./a.out spawned; rm a.out)";
        checkRun(Recording(
            {.words = {"sh", "-ec", script, "sh", testProgram("family"), testProgram("spawning")},
             .directory = scratch.path()},
            finestInterval));
    }
};

CPPUNIT_TEST_SUITE_REGISTRATION(AttributionTest);

}  // namespace pca::test
