// Programs that were not written for these tests.
#include <cppunit/extensions/HelperMacros.h>

#include <algorithm>
#include <deque>

#include "tests/support/assertions.h"
#include "tests/support/paths.h"
#include "tests/support/skip.h"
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
        assertBetween("whole stacks", 0.99, 1, report.json()["whole-stacks"].number());
        const auto share = [&](const std::string& routine) {
            return report.inclusive({{"routine", routine}}) / report.total();
        };
        assertBetween("the share under main", 0.95, 1, share("main"));
        assertBetween("the share under the main loop", 0.8, 1, share(mainLoop));
    }

    void duktape() {
        checkInterpreter(requireFile(testProgram("duktape")), "workload.js",
                         "duk__js_execute_bytecode_inner");
    }

    void python() {
        checkInterpreter(requireTool("python3.11-dbg"), "workload.py", "_PyEval_EvalFrameDefault");
    }

    // The output is a line a test. The errors hold durations, which differ from run to run.
    static Outcome verdictsOf(Process& tests) {
        Outcome outcome = tests.wait();
        assertStatus(0, outcome);
        outcome.errors.clear();
        return outcome;
    }

    // They mostly sleep, so all run side by side.
    void pythonsOwnTests() {
        const std::string python = requireTool("python3.11-dbg");
        requireFile("/usr/lib/python3.11/test/test_signal.py");
        const Words modules{"test_signal", "test_threading", "test_os", "test_subprocess"};
        std::deque<Scratch> directories;
        std::deque<Process> plain;
        std::deque<Process> measured;
        for (const std::string& module : modules) {
            Command command{.words = {python, sourcePath("tests/programs/languages/verdicts.py"),
                                      "test." + module},
                            .directory = directories.emplace_back().path(),
                            .timeout = std::chrono::minutes(10)};
            plain.emplace_back(command);
            command.directory = directories.emplace_back().path();
            measured.emplace_back(collecting(command, "tests.pca"));
        }
        for (std::size_t i = 0; i < modules.size(); ++i) {
            const Outcome expected = verdictsOf(plain[i]);
            CPPUNIT_ASSERT_MESSAGE(expected.describe(),
                                   std::ranges::count(expected.output, '\n') > 50);
            assertSameBehaviour(expected, verdictsOf(measured[i]));
        }
    }
};

CPPUNIT_TEST_SUITE_REGISTRATION(RealProgramsTest);

}  // namespace pca::test
