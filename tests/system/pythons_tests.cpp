#include "tests/system/pythons_tests.h"

#include <cppunit/TestAssert.h>

#include <algorithm>
#include <deque>

#include "tests/support/assertions.h"
#include "tests/support/paths.h"
#include "tests/support/recording.h"
#include "tests/support/skip.h"
#include "tests/system/truth.h"

namespace pca::test {
namespace {

// The output is a line a test. The errors hold durations, which differ from run to run.
Outcome verdictsOf(Process& tests) {
    Outcome outcome = tests.wait();
    assertStatus(0, outcome);
    outcome.errors.clear();
    return outcome;
}

}  // namespace

// They mostly sleep, so all run side by side.
void assertPythonsTestsAgree(const Words& options) {
    const std::string python = requireTool("python3.11-dbg");
    requireFile("/usr/lib/python3.11/test/test_signal.py");
    const Words modules{"test_signal", "test_threading", "test_os", "test_subprocess"};
    std::deque<Scratch> directories;
    std::deque<Process> plain;
    std::deque<Process> measured;
    for (const std::string& module : modules) {
        Command command{
            .words = {python, sourcePath("tests/programs/languages/verdicts.py"), "test." + module},
            .directory = directories.emplace_back().path(),
            .timeout = std::chrono::minutes(10)};
        plain.emplace_back(command);
        command.directory = directories.emplace_back().path();
        measured.emplace_back(collecting(command, "tests.pca", options));
    }
    for (std::size_t i = 0; i < modules.size(); ++i) {
        const Outcome expected = verdictsOf(plain[i]);
        CPPUNIT_ASSERT_MESSAGE(expected.describe(), std::ranges::count(expected.output, '\n') > 50);
        assertSameBehaviour(expected, verdictsOf(measured[i]));
    }
}

}  // namespace pca::test
