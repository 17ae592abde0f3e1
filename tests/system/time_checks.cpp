#include "tests/system/time_checks.h"

#include <cppunit/TestAssert.h>

#include <algorithm>

#include "tests/support/assertions.h"
#include "tests/system/truth.h"

namespace pca::test {
namespace {

constexpr double rounding = 0.001;

double brokenTime(const Report& report) {
    return report.inclusive({{"routine", "(cut short)"}});
}

}  // namespace

void assertTimesMatchTruth(const Recording& recording, const std::string& query) {
    const Report report = recording.report({"-q", query, "--charge", "innermost"});
    assertNear("the sum of the rows", report.total(), rounding, report.value());

    // Five points of the shortest programs is less than the samples that straddle a phase's ends.
    // Beside another test, a thread may also miss a few ticks.
    constexpr double sixSamples = 0.024;
    const double tolerance = std::max(fivePoints * report.total(), sixSamples);
    const double unplaced = brokenTime(report) + report.value({{"routine", "(not measured)"}});
    for (const auto& [routine, seconds] : truths(recording.outcome(), query)) {
        assertSampledBetween(query + " time under " + routine, seconds - unplaced - tolerance,
                             seconds + tolerance, report.inclusive({{"routine", routine}}));
    }
}

void assertStacksAreWhole(const Recording& recording, double brokenShare) {
    const Report report = recording.report({"-q", "cpu"});
    constexpr double oneSample = 0.005;
    assertSampledBetween("time with a broken stack", 0,
                         std::max(brokenShare * report.total(), oneSample), brokenTime(report));
}

void assertStatesFillLifetimes(const Recording& recording) {
    const Report states = recording.report({"-q", "elapsed", "--by", "thread,state"});
    const std::vector<Json> threads = recording.run()["threads"].items();
    CPPUNIT_ASSERT(!threads.empty());
    for (const Json& thread : threads) {
        const std::string id = thread["thread-id"].text();
        assertNear("the sum of the states of " + thread.text(), thread["lifetime"].number(),
                   rounding, states.value({{"thread-id", id}}));
    }
    assertNear("time running", recording.report({"-q", "cpu"}).total(), rounding,
               states.value({{"state", "running"}}));
}

}  // namespace pca::test
