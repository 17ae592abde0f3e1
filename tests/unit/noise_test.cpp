// The margins of a comparison, against simulated runs whose truth is known.
#include "analyzer/compare/noise.h"

#include <cppunit/extensions/HelperMacros.h>
#include <fmt/core.h>

#include <random>

#include "tests/support/assertions.h"

namespace pca::test {
namespace {

constexpr double interval = 0.01;

struct Experiment {
    int baseRuns = 1;
    int newRuns = 1;
    double seconds = 1;
    double share = 0.5;  // of the row
    double spread = 0;   // of a run's time
    double growth = 1;   // of the row in NEW
};

// The share of trials in which a change is called real. Samples fall independently, which scatters
// them more than a timer does.
double alarmsIn(const Experiment& experiment) {
    constexpr int trials = 2000;
    std::mt19937 random(1);
    int alarms = 0;
    for (int trial = 0; trial < trials; ++trial) {
        const auto observe = [&](std::vector<double>& amounts, int runs, double growth) {
            const double longer = 1 + experiment.share * (growth - 1);
            double sum = 0;
            for (int i = 0; i < runs; ++i) {
                const double total =
                    experiment.seconds * longer *
                    std::exp(experiment.spread * std::normal_distribution()(random));
                const int samples = std::max(1, static_cast<int>(total / interval));
                amounts.push_back(total *
                                  std::binomial_distribution(
                                      samples, experiment.share * growth / longer)(random) /
                                  samples);
                sum += total;
            }
            return Observations{amounts, interval, sum / runs, 0.05};
        };
        std::vector<double> before;
        std::vector<double> after;
        const Observations base = observe(before, experiment.baseRuns, 1);
        alarms += differenceOf(base, observe(after, experiment.newRuns, experiment.growth)).isReal()
                      ? 1
                      : 0;
    }
    return static_cast<double>(alarms) / trials;
}

}  // namespace

class NoiseTest : public CppUnit::TestFixture {
    CPPUNIT_TEST_SUITE(NoiseTest);
    CPPUNIT_TEST(chanceIsRarelyCalledAChange);
    CPPUNIT_TEST(severalRunsAllowForARestlessMachine);
    CPPUNIT_TEST(realChangesAreFound);
    CPPUNIT_TEST(exactCountsHaveNoMargin);
    CPPUNIT_TEST_SUITE_END();

    void chanceIsRarelyCalledAChange() {
        for (const auto& [baseRuns, newRuns] : {std::pair(1, 1), {1, 5}, {2, 2}, {8, 3}}) {
            for (const double seconds : {0.1, 2.0, 100.0}) {
                for (const double share : {0.01, 0.3, 1.0}) {
                    assertBetween(fmt::format("{} and {} runs of {} s, share {}", baseRuns, newRuns,
                                              seconds, share),
                                  0, 0.065, alarmsIn({baseRuns, newRuns, seconds, share, 0.05}));
                }
            }
        }
    }

    void severalRunsAllowForARestlessMachine() {
        for (const auto& [baseRuns, newRuns] : {std::pair(3, 3), {5, 1}, {10, 4}, {10, 10}}) {
            for (const double spread : {0.1, 0.25})
                assertBetween(fmt::format("{} and {} runs, spread {}", baseRuns, newRuns, spread),
                              0, 0.08, alarmsIn({baseRuns, newRuns, 10, 0.8, spread}));
        }
    }

    void realChangesAreFound() {
        assertBetween("a third doubled in 1 s", 0.9, 1, alarmsIn({1, 1, 1, 0.33, 0.03, 2}));
        assertBetween("25% in 1 s", 0.9, 1, alarmsIn({1, 1, 1, 1, 0.03, 1.25}));
        assertBetween("7% in 10 runs of 2 s", 0.9, 1, alarmsIn({10, 10, 2, 1, 0.02, 1.07}));
    }

    void exactCountsHaveNoMargin() {
        const std::vector<double> before{4e12, 4e12, 4e12};
        const std::vector<double> after{4e12 + 1};
        CPPUNIT_ASSERT(differenceOf({before}, {after}).verdict == Difference::Verdict::more);
        const std::vector<double> varying{90, 110, 100};
        const std::vector<double> slightlyMore{95, 115, 105};
        CPPUNIT_ASSERT(differenceOf({varying}, {slightlyMore}).verdict ==
                       Difference::Verdict::noise);
        // Student's t for 4 degrees of freedom, from a table.
        assertNear("margin", 2.776 * 10 * std::sqrt(2.0 / 3), 0.01,
                   differenceOf({varying}, {slightlyMore}).margin);
    }
};

CPPUNIT_TEST_SUITE_REGISTRATION(NoiseTest);

}  // namespace pca::test
