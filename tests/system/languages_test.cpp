// From a compiler's output to the names in a report, which are those of the source.
#include <cppunit/extensions/HelperMacros.h>

#include "tests/support/assertions.h"
#include "tests/system/time_checks.h"
#include "tests/system/truth.h"

namespace pca::test {

class LanguagesTest : public CppUnit::TestFixture {
    CPPUNIT_TEST_SUITE(LanguagesTest);
    CPPUNIT_TEST(cppFromGcc);
    CPPUNIT_TEST(cppFromClang);
    CPPUNIT_TEST(fortran);
    CPPUNIT_TEST(ada);
    CPPUNIT_TEST(rust);
    CPPUNIT_TEST_SUITE_END();

    static constexpr double phase = 0.2;

    static Recording record(const Words& compiler, const std::string& source) {
        const Scratch scratch;
        return Recording({.words = {compile(scratch, compiler, "languages/" + source)}},
                         finestInterval);
    }

    static void assertPhases(const Recording& recording, const std::map<std::string, int>& phases) {
        assertStatus(0, recording.outcome());
        assertStacksAreWhole(recording);
        const Report report = recording.report();
        std::string names;
        for (const Json& row : report.rows()) names += row["routine"].text() + "; ";
        for (const auto& [routine, count] : phases) {
            assertSampledNear("among " + names + "the time under " + routine, count * phase,
                              fivePoints * report.total(),
                              report.inclusive({{"routine", routine}}));
        }
    }

    static void checkCpp(const std::string& compiler) {
        const Recording recording = record({compiler, "-g", "-O2"}, "names.cpp");
        assertPhases(recording, {{"solver::Grid::relax", 1},
                                 {"solver::Grid::operator()", 1},
                                 {"solver::scale<double>", 1},
                                 {"solver::overloaded(int)", 1},
                                 {"solver::overloaded(double)", 2},
                                 {"solver::holdsInlined", 2},
                                 {"solver::outerInlined", 2},
                                 {"solver::innerInlined", 1}});

        const Report routines = recording.report();
        const double tolerance = fivePoints * routines.total();
        assertSampledNear("holdsInlined's own time", 0, tolerance,
                          routines.value({{"routine", "solver::holdsInlined"}}));
        assertSampledNear(
            "time on the inlined line", phase, tolerance,
            recording.report({"--by", "line"})
                .value({{"line", lineHolding("languages/names.cpp", "the inlined line")}}));
    }

    void cppFromGcc() { checkCpp("g++"); }
    void cppFromClang() { checkCpp("clang++-16"); }

    void fortran() {
        assertPhases(record({"gfortran", "-g"}, "names.f90"), {{"simulation", 3},
                                                               {"physics::spin", 3},
                                                               {"physics::advance", 1},
                                                               {"standalone", 1},
                                                               {"simulation::contained", 1}});
    }

    void ada() {
        assertPhases(record({"gnatmake", "-g"}, "names.adb"), {{"names", 2},
                                                               {"names.spin", 3},
                                                               {"names.physics.advance_time", 1},
                                                               {"names.nested", 1},
                                                               {"names.worker", 1}});
    }

    void rust() {
        assertPhases(record({"rustc", "-g", "-O"}, "names.rs"),
                     {{"names::main", 2},
                      {"names::spin", 2},
                      {"names::physics::advance", 1},
                      {"names::physics::Grid::relax", 1}});
    }
};

CPPUNIT_TEST_SUITE_REGISTRATION(LanguagesTest);

}  // namespace pca::test
