// Programs that were not written for these tests.
#include <cppunit/extensions/HelperMacros.h>

#include "tests/support/assertions.h"
#include "tests/support/paths.h"
#include "tests/support/skip.h"
#include "tests/system/pythons_tests.h"
#include "tests/system/time_checks.h"
#include "tests/system/truth.h"

namespace pca::test {

class RealProgramsTest : public CppUnit::TestFixture {
    CPPUNIT_TEST_SUITE(RealProgramsTest);
    CPPUNIT_TEST(duktape);
    CPPUNIT_TEST(python);
    CPPUNIT_TEST(pythonsOwnTests);
    CPPUNIT_TEST_SUITE_END();

    static void checkInterpreter(const std::string& interpreter, const std::string& script,
                                 const std::string& mainLoop) {
        const Command command{
            .words = {interpreter, sourcePath("tests/programs/languages/" + script)}};
        const Recording recording(command, finestInterval);
        assertStatus(0, recording.outcome());
        assertSameBehaviour(run(command), recording.outcome());

        const Report report = recording.report();
        assertSampledBetween("whole stacks", 0.99, 1, report.json()["whole-stacks"].number());
        const auto share = [&](const std::string& routine) {
            return report.inclusive({{"routine", routine}}) / report.total();
        };
        assertSampledBetween("the share under main", 0.95, 1, share("main"));
        assertSampledBetween("the share under the main loop", 0.8, 1, share(mainLoop));
    }

    void duktape() {
        checkInterpreter(requireFile(testProgram("duktape")), "workload.js",
                         "duk__js_execute_bytecode_inner");
    }

    void python() {
        checkInterpreter(requireTool("python3.11-dbg"), "workload.py", "_PyEval_EvalFrameDefault");
    }

    void pythonsOwnTests() { assertPythonsTestsAgree({}); }
};

CPPUNIT_TEST_SUITE_REGISTRATION(RealProgramsTest);

}  // namespace pca::test
