#include <cppunit/extensions/HelperMacros.h>

#include <algorithm>

#include "tests/support/process.h"
#include "tests/support/scratch.h"
#include "tests/unit/named_program.h"

namespace pca::test {

class SymbolizerLanguagesTest : public CppUnit::TestFixture {
    CPPUNIT_TEST_SUITE(SymbolizerLanguagesTest);
    CPPUNIT_TEST(cppByGcc);
    CPPUNIT_TEST(cppByClang);
    CPPUNIT_TEST(cppAfterDwz);
    CPPUNIT_TEST(fortran);
    CPPUNIT_TEST(ada);
    CPPUNIT_TEST(rust);
    CPPUNIT_TEST(go);
    CPPUNIT_TEST_SUITE_END();

    // Of the routines whose symbols contain one of `parts`, and what is inlined in them.
    static Openings describe(const std::string& program, const std::set<std::string>& parts,
                             Language language) {
        const std::vector<NamedStack> stacks = symbolize(program, addressesIn(program, parts));
        CPPUNIT_ASSERT(std::ranges::any_of(stacks, [&](const NamedStack& stack) {
            return !stack.empty() && stack.back().language == language;
        }));
        return openingsOf(stacks);
    }

    std::string symbolsOnly(const std::string& program) const {
        outputOf({{"objcopy", "--strip-debug", program, scratch_.path("stripped")}});
        return scratch_.path("stripped");
    }

    static void assertOpensAt(const Openings& openings, const std::string& routine,
                              const std::string& file, const std::string& marker) {
        assertRoutines(file, openings, {routine});
        CPPUNIT_ASSERT_EQUAL(markedPlace(file, marker), *openings.at(routine).begin());
    }

    // Most are inlined in main and also stand alone, and each must appear under one name.
    void assertCpp(const std::string& build) const {
        const std::string program = namedProgram(build);
        const std::set<std::string> parts{"main", "solver", "Hidden", "withCLinkage"};
        std::set<std::string> routines{"main",
                                       "withCLinkage",
                                       "solver::Grid::Grid(int)",
                                       "solver::Grid::relax(double) const",
                                       "solver::Grid::operator()(int)",
                                       "solver::scale(int)",
                                       "solver::scale(char const*, unsigned long)",
                                       "solver::visit(solver::Grid&, void (*)(int), int (&) [3])",
                                       "solver::twice<int>(int)",
                                       "(anonymous namespace)::Hidden::poke(short) const"};
        assertRoutines(build, describe(symbolsOnly(program), parts, Language::cpp), routines);

        Openings openings = describe(program, parts, Language::cpp);
        std::erase_if(openings,
                      [](const auto& entry) { return entry.first.starts_with("opaque<"); });
        const std::string place = markedPlace("classes.cpp", "lambda");
        const std::string lambda = "main::{lambda at line " + place.substr(place.find(':') + 1) +
                                   "}::operator()(int) const";
        routines.insert(lambda);
        assertRoutines(build, openings, routines);
        CPPUNIT_ASSERT_EQUAL_MESSAGE(build, routines.size(), openings.size());
        assertOpensAt(openings, lambda, "classes.cpp", "lambda");
        assertOpensAt(openings, "solver::Grid::relax(double) const", "classes.cpp", "relax");
        assertOpensAt(openings, "solver::scale(int)", "classes.cpp", "scale-int");
    }

    void cppByGcc() {
        for (const char* build : {"cpp-gcc", "cpp-dwarf4", "cpp-lto", "cpp-split", "cpp-types"}) {
            assertCpp(build);
        }
    }

    void cppByClang() { assertCpp("cpp-clang"); }

    void cppAfterDwz() { assertCpp("dwz"); }

    void fortran() {
        const std::string program = namedProgram("fortran");
        const Openings openings = describe(program, {""}, Language::fortran);
        assertRoutines(program, openings,
                       {"physics::advance::nudge", "standalone", "weather", "weather::report"});
        assertOpensAt(openings, "physics::advance", "modules.f90", "advance");
        assertRoutines(program, describe(symbolsOnly(program), {""}, Language::fortran),
                       {"physics::advance", "nudge", "standalone", "MAIN", "report"});
    }

    void ada() {
        const std::string program = namedProgram("ada");
        const std::set<std::string> routines{
            "shift",         "depot.\"+\"",     "depot.load.stack",       "depot.worker_type",
            "depot.foreman", "depot.gate.pass", "depot.worker_type.lift", "depot.gate.open"};
        const Openings openings = describe(program, {""}, Language::ada);
        assertRoutines(program, openings, routines);
        CPPUNIT_ASSERT(
            (openings.at("depot.load") == std::set{markedPlace("depot.adb", "load-integer"),
                                                   markedPlace("depot.adb", "load-float")}));
        assertOpensAt(openings, "depot.worker_type", "depot.adb", "worker");
        assertRoutines(program, describe(symbolsOnly(program), {""}, Language::ada), routines);
    }

    void rust() {
        for (const char* build : {"rust-legacy", "rust-v0"}) {
            const std::string program = namedProgram(build);
            const std::set<std::string> parts{"6shapes", "..shapes", "6traits4main"};
            const std::set<std::string> routines{
                "traits::main", "traits::shapes::report",
                "<traits::shapes::Square as traits::shapes::Area>::area"};
            const Openings openings = describe(program, parts, Language::rust);
            assertRoutines(program, openings, routines);
            assertOpensAt(openings, "traits::shapes::squared", "traits.rs", "squared");
            assertRoutines(program, describe(symbolsOnly(program), parts, Language::rust),
                           routines);
        }
    }

    void go() {
        const std::string program = namedProgram("go");
        assertRoutines(program, describe(program, {"main."}, Language::go),
                       {"main.main", "main.triple", "main.(*counter).add"});
        const auto stacks = symbolize(program, addressesIn(program, {"counter).add"}));
        CPPUNIT_ASSERT(std::ranges::any_of(stacks, [](const NamedStack& stack) {
            return stack.size() == 2 &&
                   stack[0].place == markedPlace("methods.go", "triple-body") &&
                   stack[1].place == markedPlace("methods.go", "calls-triple");
        }));
    }

    Scratch scratch_;
};

CPPUNIT_TEST_SUITE_REGISTRATION(SymbolizerLanguagesTest);

}  // namespace pca::test
