#include <cppunit/extensions/HelperMacros.h>
#include <fmt/core.h>

#include <random>

#include "tests/support/assertions.h"
#include "tests/support/json.h"
#include "tests/unit/made_charts.h"

namespace pca::test {
namespace {

Request around(const std::string& routine) {
    Request request;
    request.kind = ChartKind::tree;
    request.neighbours = true;
    request.element = routine;
    return request;
}

}  // namespace

class NeighboursTest : public CppUnit::TestFixture {
    CPPUNIT_TEST_SUITE(NeighboursTest);
    CPPUNIT_TEST(recursionCountsOnce);
    CPPUNIT_TEST(bothSidesAddUpToTheReportsRow);
    CPPUNIT_TEST(countedCallsGoToTheirDirectCallers);
    CPPUNIT_TEST(theCommandNamesTheRoles);
    CPPUNIT_TEST_SUITE_END();

    void recursionCountsOnce() {
        const MadeFile file(Lines{"10 main;f", "20 main;f;f;leaf", "40 other;f;g;f", "80 main;f;g",
                                  "160 main;leaf"});
        assertRows("main 10/110, other 40, f 0, g 0, f 50/150, g 80, leaf 20, f 0",
                   file.chart(around("f")));
        assertRows("main 160, f 20, leaf 180", file.chart(around("")));
    }

    void bothSidesAddUpToTheReportsRow() {
        std::mt19937 random(3);
        Lines lines;
        for (int i = 0; i < 200; ++i) {
            std::string stack = fmt::format("{} f{}", 1 + random() % 50, random() % 5);
            for (std::size_t depth = random() % 8; depth-- > 0;)
                stack += fmt::format(";f{}", random() % 5);
            lines.push_back(stack);
        }
        const MadeFile file(lines);
        for (const Row& reported : file.chart(tableBy("routine")).rows) {
            std::map<Row::Role, Amount> sums;
            for (const Row& row : file.chart(around(reported.keys[0]->label)).rows) {
                sums[row.role].value += row.amounts[0].value;
                sums[row.role].inclusive += row.amounts[0].inclusive;
            }
            const Amount& truth = reported.amounts[0];
            assertNear("routine", truth.inclusive, 1e-9, sums[Row::Role::routine].inclusive);
            assertNear("callers", truth.inclusive, 1e-9, sums[Row::Role::caller].inclusive);
            assertNear("callers' own", truth.value, 1e-9, sums[Row::Role::caller].value);
            assertNear("callees", truth.inclusive - truth.value, 1e-9,
                       sums[Row::Role::callee].inclusive);
        }
    }

    void countedCallsGoToTheirDirectCallers() {
        const MadeFile file(
            MadeRun::ofCalls({"1 main", "2 main;f", "30 main;f;f", "7 main;f;leaf"}));
        assertRows("f 30/0, main 2/39, f 32/39, f 30/0, leaf 7", file.chart(around("f")));
    }

    void theCommandNamesTheRoles() {
        const MadeFile file(Lines{"300 main@/a.c:1;ns::work@/a.c:5;leaf@/a.c:9",
                                  "100 main@/a.c:1;ns::work@/a.c:6"});
        std::string roles;
        for (const Json& row :
             Json::parse(file.pca("callers", {"work", "--format", "json"}).output)["rows"].items())
            roles += fmt::format("{} {} {}; ", row["role"].text(), row["routine"].text(),
                                 row["inclusive"].text());
        CPPUNIT_ASSERT_EQUAL(
            std::string("caller main 0.4; routine ns::work 0.4; callee leaf 0.3; "), roles);
        assertContains(file.pca("callers", {"main"}).output, "caller  (no caller)");
        assertContains(file.pca("callers", {"work", "--top", "1"}).output, "(1 more)");
        assertStatus(1, file.pca("callers", {"absent"}));
        assertStatus(2, file.pca("callers", {"work", "--by", "thread"}));
    }
};

CPPUNIT_TEST_SUITE_REGISTRATION(NeighboursTest);

}  // namespace pca::test
