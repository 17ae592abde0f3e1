#include "common/image/symbol_names.h"

#include <cppunit/extensions/HelperMacros.h>

namespace pca::test {

class SymbolNamesTest : public CppUnit::TestFixture {
    CPPUNIT_TEST_SUITE(SymbolNamesTest);
    CPPUNIT_TEST(clonesHaveTheirOriginalsName);
    CPPUNIT_TEST(cppNamesAreCutBeforeTheirSignatures);
    CPPUNIT_TEST(namesThatCouldBeCStayUnlessTheLanguageIsLikely);
    CPPUNIT_TEST(adaLosesWhatTheSourceDoesNotHave);
    CPPUNIT_TEST(malformedNamesStayAsTheyAre);
    CPPUNIT_TEST_SUITE_END();

    static void assertDecodes(const std::string& symbol, const std::string& expected,
                              Language likely = Language::unknown) {
        const RoutineName routine = decodeSymbol(symbol, likely);
        CPPUNIT_ASSERT_EQUAL(
            expected, routine.name + (routine.signature.empty() ? "" : " | ") + routine.signature);
    }

    void clonesHaveTheirOriginalsName() {
        assertDecodes("step.constprop.0.isra.0.cold", "step");
        assertDecodes("_ZL4stepi.part.0", "step | (int)");
        assertDecodes("_ZN4grid4step17h0123456789abcdefE.llvm.1234", "grid::step");
        assertDecodes("main._omp_fn.1.cold", "main._omp_fn.1");
        assertDecodes("_Z4stepi._omp_fn.0", "step._omp_fn.0 | (int)");
    }

    void cppNamesAreCutBeforeTheirSignatures() {
        assertDecodes("_ZNKR4GridclEPFviE", "Grid::operator() | (void (*)(int)) const &");
        assertDecodes("_Z3maxIiET_S0_S0_", "max<int> | (int, int)");
        assertDecodes("_Z4nameB5cxx11v", "name | ()");
        assertDecodes("_ZTWN12_GLOBAL__N_15countE",
                      "TLS wrapper function for (anonymous namespace)::count");
    }

    void namesThatCouldBeCStayUnlessTheLanguageIsLikely() {
        assertDecodes("duk__parse", "duk__parse");
        assertDecodes("duk__parse", "duk.parse", Language::ada);
        assertDecodes("dgemm_", "dgemm_");
        assertDecodes("dgemm_", "dgemm", Language::fortran);
        assertDecodes("__grid_MOD_step", "grid::step");
        assertDecodes("runtime.init.0", "runtime.init.0", Language::go);
    }

    void adaLosesWhatTheSourceDoesNotHave() {
        assertDecodes("_ada_shift", "shift", Language::ada);
        assertDecodes("shift__B_1__inner__2.3", "shift.inner", Language::ada);
        assertDecodes("depot__hidden__liftXnb", "depot.hidden.lift", Language::ada);
        assertDecodes("depot___elabb", "depot'Elab_Body", Language::ada);
        assertDecodes("__gnat_malloc", "__gnat_malloc", Language::ada);
    }

    void malformedNamesStayAsTheyAre() {
        for (const char* symbol : {"", ".", "_Z", "_ZN3", "_R", "_Rx", ".cold"}) {
            assertDecodes(symbol, symbol);
        }
    }
};

CPPUNIT_TEST_SUITE_REGISTRATION(SymbolNamesTest);

}  // namespace pca::test
