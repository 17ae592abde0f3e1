// Every hard case under every query: it behaves as in a plain run, and the numbers are right.
#include <cppunit/extensions/HelperMacros.h>

#include <algorithm>
#include <memory>
#include <optional>

#include "tests/support/assertions.h"
#include "tests/support/paths.h"
#include "tests/support/recording.h"
#include "tests/system/count_checks.h"
#include "tests/system/hard_cases.h"
#include "tests/system/queries.h"
#include "tests/system/time_checks.h"
#include "tests/system/truth.h"

namespace pca::test {
namespace {

void checkTimes(const HardCase& hardCase, const Query& query, const Recording& recording) {
    if (query.has("elapsed")) assertStatesFillLifetimes(recording);
    CPPUNIT_ASSERT(recording.report({"-q", "cpu"}).total() > 0.01);
    assertTimesMatchTruth(recording, "cpu");
    assertStacksAreWhole(recording, hardCase.brokenStacks);
}

// Whatever told of its processor time has run.
void checkRoutines(const HardCase& hardCase, const Recording& recording, const Words& options) {
    const Report report = recording.report(options);
    CPPUNIT_ASSERT(report.total() > 0);
    if (hardCase.mayBeLeftOut && !recording.run()["omissions"].items().empty()) return;
    const std::set<std::string> left = notInstrumented(report);
    for (const auto& [routine, seconds] : truths(recording.outcome(), "cpu")) {
        CPPUNIT_ASSERT_MESSAGE(routine,
                               left.contains(routine) || report.value({{"routine", routine}}) > 0);
    }
}

void checkCounts(const HardCase& hardCase, const Query& query, const Recording& recording) {
    if (!hardCase.hasOwnCode) return;
    if (query.has("coverage"))
        checkRoutines(hardCase, recording, {"-q", "coverage", "--metric", "covered"});
    if (query.has("counts")) checkRoutines(hardCase, recording, {"-q", "counts"});
    if (!query.has("calls")) return;
    if (!query.has("counts")) return checkRoutines(hardCase, recording, {"-q", "calls"});

    const double entries = recording.report({"-q", "counts"}).total();
    // In a process that the agent has left, the counters run on and the tree does not.
    const bool wasLeft =
        recording.run()["omissions"].text().find("from then on") != std::string::npos;
    // A thread may be killed between an entry's counter and its hook. That case kills forty.
    const double killed = hardCase.name.ends_with("endsThreadsMidway") ? 40 : 0;
    assertBetween("calls", wasLeft ? 0 : entries - killed, entries,
                  recording.report({"-q", "calls"}).total());
}

void checkStacks(const HardCase& hardCase, const std::string& query, const Recording& recording) {
    const double total = recording.report({"-q", query}).total();
    CPPUNIT_ASSERT_MESSAGE(query, total > 0);
    const Report cut =
        recording.report({"-q", query, "--where", "stack=(cut short)", "--by", "thread"});
    // LeakSanitizer's thread begins in code without frame tables.
    double excused = 0;
    if (hardCase.name.starts_with("AddressSanitizer")) {
        for (const Json& row : cut.rows()) excused = std::max(excused, row["value"].number());
    }
    // A few come in start-up code or at a switch of stacks. A library that was left out has more.
    const bool leftOut = !recording.run()["omissions"].items().empty();
    assertBetween(query + " whose stacks are cut short", 0,
                  std::max(hardCase.brokenStacks * total, leftOut ? 30.0 : 3.0),
                  cut.total() - excused);
}

// Calls have whole stacks, and the output is all accounted for.
void checkRecords(const HardCase& hardCase, const Query& query, const Recording& recording) {
    for (const std::string name : {"services", "io", "faults"}) {
        if (query.has(name)) checkStacks(hardCase, name, recording);
    }
    if (query.has("tasks")) CPPUNIT_ASSERT(!recording.run()["threads"].items().empty());
    if (hardCase.mayBeLeftOut || !query.has("io")) return;
    assertNear(
        "the bytes of standard output", static_cast<double>(recording.outcome().output.size()), 0,
        recording.report({"--metric", "bytes-written", "--where", "file=/memfd:output*"}).total());
}

// One build of one case. The first of its tests makes it.
class Subject {
public:
    Subject(const HardCase& hardCase, const Build& build) : case_(hardCase) {
        site_.build = build;
        program_ = build.applied(hardCase.prepare(site_));
        program_.timeout = std::chrono::minutes(1);
    }

    bool is(const HardCase& hardCase, const Build& build) const {
        return case_.name == hardCase.name && site_.build == build;
    }

    void tryUnder(const Query& query) {
        const bool brief = runsMatrix() && !query.takesTime();
        Command program = program_;
        if (brief) program.environment["BRIEF_PHASES"] = "1";
        if (!plain_.contains(brief)) plain_[brief] = run(launched(program, case_.launcher));
        const Outcome& plain = plain_[brief];
        CPPUNIT_ASSERT_MESSAGE("the plain run: " + plain.describe(),
                               plain.exitCode == case_.exitCode && plain.signal == case_.signal);

        const Recording recording(program, query.options(), case_.launcher);
        assertSameBehaviour(plain, recording.outcome());
        const Json run = recording.run();
        CPPUNIT_ASSERT_EQUAL_MESSAGE(run.text(), std::string("complete"), run["state"].text());
        CPPUNIT_ASSERT_MESSAGE(run["omissions"].text(),
                               case_.mayBeLeftOut || run["omissions"].items().empty());
        if (query.takesTime()) return checkTimes(case_, query, recording);
        query.isExact() ? checkCounts(case_, query, recording)
                        : checkRecords(case_, query, recording);
    }

private:
    HardCase case_;
    BuildSite site_;
    Command program_;
    std::map<bool, Outcome> plain_;  // by whether its phases are brief
};

bool canHave(const HardCase& hardCase, const Build& build) {
    switch (hardCase.builds) {
        case Builds::all: return true;
        case Builds::dynamic: return !build.isStatic;
        case Builds::gcc: return !build.byClang;
        case Builds::one: break;
    }
    return build == Build{};
}

// TimeTest has its own use for the slow ones.
std::vector<HardCase> casesToTry() {
    std::vector<HardCase> cases = hardCases();
    if (!runsMatrix()) return cases;
    cases.push_back({"periodic inBursts", [](const Scratch&) {
                         return Command{{testProgram("periodic"), "inBursts"}};
                     }});
    return cases;
}

// The builds of a case share the single queries out. `turn` varies which gets which.
std::vector<Query> queriesFor(std::size_t build, std::size_t builds, std::size_t turn) {
    std::vector<Query> queries = querySets();
    const std::vector<Query> singles = runsMatrix() ? singleQueries() : std::vector<Query>{};
    for (std::size_t index = build; index < singles.size(); index += builds)
        queries.push_back(singles[(index + turn) % singles.size()]);
    return queries;
}

}  // namespace

class HardCasesTest : public CppUnit::TestFixture {
    CPPUNIT_TEST_SUITE(HardCasesTest);
    CPPUNIT_TEST_SUITE_ADD_CUSTOM_TESTS(addCases);
    CPPUNIT_TEST_SUITE_END();

    static void addCases(TestSuiteBuilderContextType& suite) {
        const auto latest = std::make_shared<std::optional<Subject>>();
        std::size_t turn = 0;
        for (const HardCase& hardCase : casesToTry()) {
            std::vector<Build> builds = buildsToTry();
            std::erase_if(builds, [&](const Build& build) { return !canHave(hardCase, build); });
            for (std::size_t index = 0; index < builds.size(); ++index) {
                const Build build = builds[index];
                for (const Query& query : queriesFor(index, builds.size(), turn)) {
                    suite.addTest(new TableTest(
                        "HardCasesTest::" + query.name + ": " + hardCase.name + build.suffix(),
                        [=] {
                            if (!*latest || !(*latest)->is(hardCase, build))
                                latest->emplace(hardCase, build);
                            (*latest)->tryUnder(query);
                        }));
                }
            }
            ++turn;
        }
    }
};

CPPUNIT_TEST_SUITE_REGISTRATION(HardCasesTest);

}  // namespace pca::test
