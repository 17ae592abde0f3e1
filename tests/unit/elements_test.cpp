// `pca elements`
#include <cppunit/extensions/HelperMacros.h>

#include <map>

#include "tests/support/assertions.h"
#include "tests/support/paths.h"
#include "tests/support/recording.h"

namespace pca::test {
namespace {

Outcome elements(const Scratch& scratch, Words arguments) {
    arguments.insert(arguments.begin(), {pcaPath(), "elements"});
    return run({.words = arguments, .directory = scratch.path()});
}

// Each routine is entered a number of times that no other is.
void buildNamesakes(const Scratch& scratch) {
    scratch.write("a/part.cpp", R"(struct V {};
void operator*(V, V) {}
void operator+(V, V) {}
static void twin() {}
void over(char*) {}
void over(char, int*) {}
void inLibrary();
void other();
int main() {
    for (int i = 0; i < 2; ++i) V{} * V{};
    for (int i = 0; i < 3; ++i) V{} + V{};
    for (int i = 0; i < 4; ++i) twin();
    for (int i = 0; i < 5; ++i) over(nullptr);
    for (int i = 0; i < 6; ++i) over('a', nullptr);
    for (int i = 0; i < 7; ++i) other();
    for (int i = 0; i < 8; ++i) inLibrary();
}
)");
    scratch.write("b\xe9/part.cpp", "static void twin() {}\nvoid other() { twin(), twin(); }\n");
    scratch.write("own.cpp", "void inLibrary() {}\n");
    outputOf({.words = {"sh", "-c",
                        "c++ -g -shared -o libown.so own.cpp && "
                        "c++ -g -o program */part.cpp -L. -lown '-Wl,-rpath,$ORIGIN'"},
              .directory = scratch.path()});
}

}  // namespace

class ElementsTest : public CppUnit::TestFixture {
    CPPUNIT_TEST_SUITE(ElementsTest);
    CPPUNIT_TEST(eachElementCountsItsRoutineAndNoOther);
    CPPUNIT_TEST(inlinedRoutinesAreListedAndTheToolchainsAreNot);
    CPPUNIT_TEST(whatCannotBeListedIsExplained);
    CPPUNIT_TEST_SUITE_END();

    void eachElementCountsItsRoutineAndNoOther() {
        const Scratch scratch;
        buildNamesakes(scratch);
        const Json listing =
            Json::parse(elements(scratch, {"--format", "json", "./program"}).output);
        const std::vector<Json> images = listing["images"].items();
        CPPUNIT_ASSERT_EQUAL(std::string("program"), images.at(0)["kind"].text());
        assertContains(images.at(1)["image"].text(), "/libown.so");
        CPPUNIT_ASSERT_EQUAL(std::string("true"), images.at(1)["own"].text());
        CPPUNIT_ASSERT_EQUAL(std::string("system library"), images.at(2)["kind"].text());

        std::string entries;
        for (const Json& module : listing["modules"].items()) {
            for (const Json& routine : module["routines"].items()) {
                const Recording recording({{scratch.path("program")}},
                                          {"-q", "counts", "--only", routine["element"].text()});
                entries += routine["routine"].text() + '=' +
                           recording.report().json()["total"].text() + ' ';
            }
        }
        CPPUNIT_ASSERT_EQUAL(
            std::string("operator*=2 operator+=3 twin=4 over=5 over=6 main=1 twin=14 "
                        "other=7 inLibrary=8 "),
            entries);
        const std::string narrowed =
            elements(scratch, {"--only", "part.cpp:5", "./program"}).output;
        assertContains(narrowed, "5  over(char\\*)\n");
        assertLacks(narrowed, "main");
    }

    void inlinedRoutinesAreListedAndTheToolchainsAreNot() {
        const Scratch scratch;
        scratch.write("one.cpp", R"(#include <utility>
volatile int sink;
static void small(int n) { sink = std::exchange(n, 0); }
int main(int count, char**) { small(count); }
)");
        outputOf(
            {.words = {"c++", "-g", "-O2", "-o", "one", "one.cpp"}, .directory = scratch.path()});
        const std::string table = elements(scratch, {"./one"}).output;
        assertContains(table, "/one.cpp\n       3  small  (inlined)\n       4  main\n");
        assertLacks(table, "exchange");
    }

    void whatCannotBeListedIsExplained() {
        const Scratch scratch;
        scratch.writeScript("script", "#!/bin/sh\n: >ran\n");
        const std::map<Words, std::string> causes{
            {{"./absent"}, "No such file"},
            {{"./script"}, "--image"},
            {{"./script", "--image", "script"}, "not an ELF file"},
            {{buildPath("example/primes"), "--only", "nothing"}, "nothing matches no routine"}};
        for (const auto& [arguments, cause] : causes) {
            const Outcome outcome = elements(scratch, arguments);
            assertStatus(1, outcome);
            assertContains(outcome.errors, cause);
        }
        assertStatus(2, elements(scratch, {}));
    }
};

CPPUNIT_TEST_SUITE_REGISTRATION(ElementsTest);

}  // namespace pca::test
