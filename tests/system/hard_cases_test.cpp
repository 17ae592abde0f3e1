// Every hard case under every query: it behaves as in a plain run, and the numbers are right.
#include <cppunit/extensions/HelperMacros.h>

#include "tests/support/recording.h"
#include "tests/system/hard_cases.h"
#include "tests/system/time_checks.h"
#include "tests/system/truth.h"

namespace pca::test {
namespace {

void checkTimes(const HardCase& hardCase, const Recording& recording) {
    assertStatesFillLifetimes(recording);
    CPPUNIT_ASSERT(recording.report({"-q", "cpu"}).total() > 0.01);
    assertTimesMatchTruth(recording, "cpu");
    assertStacksAreWhole(recording, hardCase.brokenStacks);
}

struct Query {
    std::string name;
    Words options;
    void (*checkNumbers)(const HardCase&, const Recording&);
};

std::vector<Query> queries() {
    return {
        {"time", {"-q", "cpu,elapsed", "--interval", "4"}, checkTimes},
    };
}

class HardCaseUnderQuery : public CppUnit::TestCase {
public:
    HardCaseUnderQuery(const HardCase& hardCase, const Query& query)
        : TestCase("HardCasesTest::" + query.name + ": " + hardCase.name),
          case_(hardCase),
          query_(query) {}

    void runTest() override {
        const Scratch scratch;
        Command program = case_.prepare(scratch);
        program.timeout = std::chrono::minutes(1);

        const Outcome plain = test::run(launched(program, case_.launcher));
        CPPUNIT_ASSERT_MESSAGE("the plain run: " + plain.describe(),
                               plain.exitCode == case_.exitCode && plain.signal == case_.signal);

        const Recording recording(program, query_.options, case_.launcher);
        assertSameBehaviour(plain, recording.outcome());
        const Json run = recording.run();
        CPPUNIT_ASSERT_EQUAL_MESSAGE(run.text(), std::string("complete"), run["state"].text());
        CPPUNIT_ASSERT_MESSAGE(run["omissions"].text(),
                               case_.mayBeLeftOut || run["omissions"].items().empty());
        query_.checkNumbers(case_, recording);
    }

private:
    HardCase case_;
    Query query_;
};

}  // namespace

class HardCasesTest : public CppUnit::TestFixture {
    CPPUNIT_TEST_SUITE(HardCasesTest);
    CPPUNIT_TEST_SUITE_ADD_CUSTOM_TESTS(addCases);
    CPPUNIT_TEST_SUITE_END();

    static void addCases(TestSuiteBuilderContextType& suite) {
        for (const Query& query : queries()) {
            for (const HardCase& hardCase : hardCases()) {
                suite.addTest(new HardCaseUnderQuery(hardCase, query));
            }
        }
    }
};

CPPUNIT_TEST_SUITE_REGISTRATION(HardCasesTest);

}  // namespace pca::test
