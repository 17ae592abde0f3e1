// Random programs, whose truth is kept as they are made.
#include <cppunit/extensions/HelperMacros.h>
#include <fmt/core.h>

#include <array>
#include <map>
#include <random>

#include "analyzer/query/coverage.h"
#include "tests/support/assertions.h"
#include "tests/unit/made_charts.h"

namespace pca::test {
namespace {

constexpr unsigned trials = 8;

// Two test programs with modules in common. Each has three snapshots, each of another thread.
class RandomCounts {
public:
    explicit RandomCounts(unsigned seed) : random_(seed) {
        for (const char* image : {"/t/one", "/t/two"}) {
            Lines code;
            for (unsigned body = 0; body < 8; ++body) addBody(body, code);
            MadeRun run = MadeRun::ofCounts(code, image);
            for (std::uint32_t i = 0; i < run.counts.size(); ++i) run.counts[i].thread = i + 1;
            run.events = {{1000}, {"later"}};
            std::string text;
            for (int line = 1; line < 100; ++line)
                text += line % 5 == 0 ? "x; // LCOV_EXCL_LINE\n" : "x;\n";
            run.builtFrom("m0.c", text, true);
            file.add(run);
        }
    }

    MadeFile file;
    std::map<std::string, double> totals;               // by metric of counts
    std::map<std::pair<unsigned, unsigned>, bool> ran;  // by module and line

private:
    unsigned below(unsigned limit) { return random_() % limit; }

    void addBody(unsigned body, Lines& code) {
        const unsigned opening = 10 * body + 1;
        const std::array entries{below(2) * below(9), below(2), below(2)};
        code.push_back(fmt::format("f{}@m{}.c:{} | entries={},{},{}", body, body % 3, opening,
                                   entries[0], entries[1], entries[2]));
        totals["count"] += entries[0] + entries[1] + entries[2];
        ran[{body % 3, opening}] |= entries[0] + entries[1] + entries[2] > 0;
        for (unsigned left = 1 + below(5); left > 0; --left) {
            const std::array runs{below(2) * below(9), below(2) * below(2), below(2) * below(2)};
            const unsigned all = runs[0] + runs[1] + runs[2];
            std::string line;
            for (unsigned pieces = 1 + below(3); pieces > 0; --pieces) {
                const unsigned number = opening + below(9);
                const unsigned instructions = 1 + below(4);
                line += fmt::format(" {}*{}", number, instructions);
                totals["instructions"] += all * instructions;
                ran[{body % 3, number}] |= all > 0;
            }
            line += fmt::format(" | runs={},{},{}", runs[0], runs[1], runs[2]);
            if (below(2) == 0) {
                line += fmt::format(" call=f{}", below(8));
                totals["calls-made"] += all;
            } else {
                line += fmt::format(" branch=0 fall={}", below(runs[0] + 1));
            }
            code.push_back(line);
        }
    }

    std::mt19937 random_;
};

PointCounts pointsOf(const Chart& chart) {
    return chart.heading.totals.front().points.value();
}

}  // namespace

class CountSumsTest : public CppUnit::TestFixture {
    CPPUNIT_TEST_SUITE(CountSumsTest);
    CPPUNIT_TEST(countsAddUpUnderEveryViewpointAndFilter);
    CPPUNIT_TEST(linesAddUpWhateverDividesThem);
    CPPUNIT_TEST(pointsAddUpAndAgreeWithExports);
    CPPUNIT_TEST_SUITE_END();

    // A row's filters give a chart whose total is that row.
    static void assertRowsAreFilters(const Model& model, const Request& request,
                                     const Chart& chart) {
        for (std::size_t i = 0; i < chart.rows.size(); i += 1 + chart.rows.size() / 3) {
            Request narrowed = request;
            narrowed.filters = chart.rows[i].keys.front()->filters;
            narrowed.viewpoints = {Viewpoint::module};
            assertNear(commandLineOf(narrowed, {}), chart.rows[i].amounts.front().value, 0,
                       sumOf(makeChart(model, narrowed)));
        }
    }

    void countsAddUpUnderEveryViewpointAndFilter() {
        for (unsigned trial = 0; trial < trials; ++trial) {
            const RandomCounts made(trial);
            const Model model({made.file.path()});
            for (const auto& [metric, truth] : made.totals) {
                for (const Viewpoint viewpoint : viewpointsOf(queryNamed("counts"))) {
                    if (viewpoint == Viewpoint::caller && metric != "count") continue;
                    Request request = tableBy(std::string(infoOf(viewpoint).name), {}, "counts");
                    request.metrics = {metric};
                    request.runs = {"all"};
                    const Chart chart = makeChart(model, request);
                    const bool isExecutions =
                        metric == "count" &&
                        (viewpoint == Viewpoint::line || viewpoint == Viewpoint::codepath);
                    assertNear(commandLineOf(request, {}),
                               isExecutions ? chart.heading.totals.front().value : truth, 0,
                               sumOf(chart));
                    assertRowsAreFilters(model, request, chart);
                }
            }
        }
    }

    void linesAddUpWhateverDividesThem() {
        for (unsigned trial = 0; trial < trials; ++trial) {
            const RandomCounts made(trial);
            const double total = sumOf(made.file.chart(tableBy("line", {}, "counts")));
            for (const std::string other : {"thread", "event", "time", "routine"}) {
                assertNear(other, total, 0,
                           sumOf(made.file.chart(tableBy("line," + other, {}, "counts"))));
            }
        }
    }

    void pointsAddUpAndAgreeWithExports() {
        for (unsigned trial = 0; trial < trials; ++trial) {
            const RandomCounts made(trial);
            const Model model({made.file.path()});
            PointCounts truth;
            for (const auto& [place, ran] : made.ran) {
                const bool isExcused = place.first == 0 && place.second % 5 == 0;
                truth.add(ran         ? PointState::covered
                          : isExcused ? PointState::accepted
                                      : PointState::uncovered);
            }
            const Coverage plain = coverageOf(model, {});
            CPPUNIT_ASSERT(plain.lines == truth);
            for (const Choice<Points>& points : pointsChoices()) {
                const PointCounts total = assertPointsAddUp(model, points.value);
                CPPUNIT_ASSERT(points.value != Points::lines || total == truth);
                CPPUNIT_ASSERT(points.value != Points::routines || total == plain.routines);
                CPPUNIT_ASSERT(points.value != Points::branches || total == plain.branches);
            }
        }
    }

    static PointCounts assertPointsAddUp(const Model& model, Points points) {
        PointCounts total;
        for (const std::string name :
             {"image", "thread", "event", "run", "module", "routine", "line"}) {
            Request request = tableBy(name, {}, "coverage");
            request.points = points;
            const Chart chart = makeChart(model, request);
            assertRowsAreFilters(model, request, chart);
            total = pointsOf(chart);
            if (name != "module" && name != "routine" && name != "line") continue;
            request.metrics = {"covered", "uncovered", "accepted", "points"};
            PointCounts sum;
            for (const Row& row : makeChart(model, request).rows) {
                assertNear(name, row.amounts[3].value, 0,
                           row.amounts[0].value + row.amounts[1].value + row.amounts[2].value);
                sum += row.points.value();
            }
            CPPUNIT_ASSERT(sum == total);
        }
        return total;
    }
};

CPPUNIT_TEST_SUITE_REGISTRATION(CountSumsTest);

}  // namespace pca::test
