// Every hard case under every query: it behaves as in a plain run, and the numbers are right.
#include <cppunit/extensions/HelperMacros.h>

#include <algorithm>
#include <memory>
#include <optional>

#include "tests/support/assertions.h"
#include "tests/support/recording.h"
#include "tests/system/count_checks.h"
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

// Whatever told of its processor time has run, and the two ways of counting calls agree.
void checkCounts(const HardCase& hardCase, const Recording& recording) {
    if (!hardCase.hasOwnCode) return;
    const Report counts = recording.report({"-q", "counts"});
    const Report calls = recording.report({"-q", "calls"});
    const Report covered = recording.report({"-q", "coverage", "--metric", "covered"});
    CPPUNIT_ASSERT(counts.total() > 0);
    const std::set<std::string> left = notInstrumented(counts);
    for (const auto& [routine, seconds] : truths(recording.outcome(), "cpu")) {
        if (left.contains(routine) ||
            (hardCase.mayBeLeftOut && counts.rows({{"routine", routine}}).empty()))
            continue;
        CPPUNIT_ASSERT_MESSAGE(routine, covered.value({{"routine", routine}}) > 0);
        CPPUNIT_ASSERT_MESSAGE(routine, counts.value({{"routine", routine}}) > 0);
    }
    // In a process that the agent has left, the counters run on and the tree does not.
    const bool wasLeft =
        recording.run()["omissions"].text().find("from then on") != std::string::npos;
    assertBetween("calls", wasLeft ? 0 : counts.total(), counts.total(), calls.total());
}

// The output is all accounted for, and most calls have whole stacks. Not all can: those of
// LeakSanitizer's thread, which are a sixth of its program's, begin in code without frame tables.
void checkRecords(const HardCase& hardCase, const Recording& recording) {
    const Report calls = recording.report({"--metric", "services:calls,io:calls,faults:faults"});
    for (const char* metric : {"services:calls", "io:calls", "faults:faults"})
        CPPUNIT_ASSERT_MESSAGE(metric, calls.json()["totals"][metric].number() > 0);
    assertBetween("calls whose stacks are cut short", 0,
                  std::max(hardCase.brokenStacks, 0.25) * calls.total(),
                  recording.report({"--where", "stack=(cut short)"}).total());
    if (hardCase.mayBeLeftOut) return;
    assertNear(
        "the bytes of standard output", static_cast<double>(recording.outcome().output.size()), 0,
        recording.report({"--metric", "bytes-written", "--where", "file=/memfd:output*"}).total());
}

struct Query {
    std::string name;
    Words options;
    void (*checkNumbers)(const HardCase&, const Recording&);
};

std::vector<Query> queries() {
    return {
        {"time", {"-q", "cpu,elapsed", "--interval", "4"}, checkTimes},
        {"exact", exactQueries, checkCounts},
        {"recorded", {"-q", "services,io,faults,tasks"}, checkRecords},
    };
}

// Made by the first of a case's tests that needs it.
struct PlainRun {
    explicit PlainRun(const HardCase& hardCase)
        : name(hardCase.name), program(hardCase.prepare(scratch)) {
        program.timeout = std::chrono::minutes(1);
        outcome = run(launched(program, hardCase.launcher));
    }

    std::string name;
    BuildSite scratch;
    Command program;
    Outcome outcome;
};

class HardCaseUnderQuery : public CppUnit::TestCase {
public:
    HardCaseUnderQuery(const HardCase& hardCase, const Query& query,
                       std::shared_ptr<std::optional<PlainRun>> latest)
        : TestCase("HardCasesTest::" + query.name + ": " + hardCase.name),
          case_(hardCase),
          query_(query),
          latest_(std::move(latest)) {}

    void runTest() override {
        if (!*latest_ || (*latest_)->name != case_.name) latest_->emplace(case_);
        const Outcome& plain = (*latest_)->outcome;
        CPPUNIT_ASSERT_MESSAGE("the plain run: " + plain.describe(),
                               plain.exitCode == case_.exitCode && plain.signal == case_.signal);

        const Recording recording((*latest_)->program, query_.options, case_.launcher);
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
    std::shared_ptr<std::optional<PlainRun>> latest_;
};

}  // namespace

class HardCasesTest : public CppUnit::TestFixture {
    CPPUNIT_TEST_SUITE(HardCasesTest);
    CPPUNIT_TEST_SUITE_ADD_CUSTOM_TESTS(addCases);
    CPPUNIT_TEST_SUITE_END();

    static void addCases(TestSuiteBuilderContextType& suite) {
        const auto latest = std::make_shared<std::optional<PlainRun>>();
        for (const HardCase& hardCase : hardCases()) {
            for (const Query& query : queries()) {
                suite.addTest(new HardCaseUnderQuery(hardCase, query, latest));
            }
        }
    }
};

CPPUNIT_TEST_SUITE_REGISTRATION(HardCasesTest);

}  // namespace pca::test
