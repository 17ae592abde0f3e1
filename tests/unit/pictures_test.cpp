// Where pictures put things.
#include <cppunit/extensions/HelperMacros.h>
#include <fmt/core.h>

#include <random>

#include "analyzer/chart/drawings.h"
#include "analyzer/compare/comparison.h"
#include "analyzer/draw/palette.h"
#include "analyzer/draw/picture.h"
#include "common/base/printable.h"
#include "tests/support/assertions.h"
#include "tests/unit/drawn.h"
#include "tests/unit/made_charts.h"

namespace pca::test {
namespace {

const Lines program{"500 main@/src/a.c:3;solve@/src/a.c:10;relax@/src/a.c:20",
                    "250 main@/src/a.c:3;solve@/src/a.c:11",
                    "250 main@/src/a.c:4;load@/src/a.c:30;relax@/src/a.c:20"};
const Request flame = asDrawing({}, Drawing::flame);

Lines randomProgram(std::mt19937& random, int slices, int threads) {
    const std::array names{"f", "ns::Table<std::pair<int,long>,Hash<int>>::insert_or_assign",
                           "\xe9\x01\xff", "\u65e5\u672c\u8a9e\u306e\u540d\u524d"};
    Lines lines;
    for (int i = 0; i < slices; ++i) {
        std::string stack = "main";
        for (std::size_t depth = random() % 30; depth > 0; --depth)
            stack += fmt::format(";{}{}", names.at(random() % names.size()), random() % 3);
        lines.push_back(fmt::format("{} {} | thread={} state={}", 1 + random() % 30, stack,
                                    1 + i % threads, random() % 3 == 0 ? "blocked" : "user"));
    }
    return lines;
}

}  // namespace

class PicturesTest : public CppUnit::TestFixture {
    CPPUNIT_TEST_SUITE(PicturesTest);
    CPPUNIT_TEST(framesAreAsWideAsTheirShares);
    CPPUNIT_TEST(searchCountsEachStackOnce);
    CPPUNIT_TEST(idleThreadsDoNotBuryTheBusy);
    CPPUNIT_TEST(comparedFramesHaveTheColourOfTheirChange);
    CPPUNIT_TEST(revealingZoomsToAFrameTooNarrowToSee);
    CPPUNIT_TEST(allStaysInsideAndIsFoundWhereItIsDrawn);
    CPPUNIT_TEST(drawingDoesNotGrowWithTheThreads);
    CPPUNIT_TEST_SUITE_END();

    void framesAreAsWideAsTheirShares() {
        const MadeFile file(program);
        const Drawn all(file.chart(flame));
        CPPUNIT_ASSERT_EQUAL(749, all.areaOf("solve").width);
        CPPUNIT_ASSERT_EQUAL(750, all.areaOf("load").x);
        CPPUNIT_ASSERT(all.areaOf("solve").y < all.areaOf("main").y);
        CPPUNIT_ASSERT(all.picture->moved(all.spotOf("solve"), Way::right) == all.spotOf("load"));
        CPPUNIT_ASSERT(all.picture->moved(all.spotOf("load"), Way::down) == all.spotOf("main"));

        const int step = all.areaOf("main").y - all.areaOf("solve").y;
        CPPUNIT_ASSERT(all.picture->heightFor(4) < 6 * step);

        const Drawn zoomed(file.chart(flame), {"", all.spotOf("solve").row});
        CPPUNIT_ASSERT_EQUAL(666, zoomed.areaOf("relax").width);
        CPPUNIT_ASSERT(zoomed.areaOf("load").isEmpty());

        Request inverted = flame;
        inverted.callers = true;
        const Drawn callers(file.chart(inverted));
        CPPUNIT_ASSERT_EQUAL(749, callers.areaOf("relax").width);
        CPPUNIT_ASSERT(callers.areaOf("relax").y < callers.areaOf("load").y);
    }

    void searchCountsEachStackOnce() {
        const Drawn drawn(MadeFile(program).chart(flame), {"E"});
        assertContains(drawn.notes.texts, "1.000 s, 100.0%");
        CPPUNIT_ASSERT(drawn.notes.colourAt(drawn.areaOf("solve")) == palette::match);
        CPPUNIT_ASSERT(drawn.notes.colourAt(drawn.areaOf("load")) != palette::match);
    }

    void idleThreadsDoNotBuryTheBusy() {
        Lines lines{"1000 main@/src/a.c:3"};
        for (int thread = 2; thread < 50; ++thread) {
            lines.push_back(
                fmt::format("1000 park@/src/a.c:9 | state=blocked service=202 thread={}", thread));
        }
        const Drawn drawn(
            MadeFile(lines).chart(asDrawing(tableBy("", {}, "elapsed"), Drawing::flame)));
        CPPUNIT_ASSERT_EQUAL(999, drawn.areaOf("main").width);
        assertContains(drawn.notes.texts, "without idle threads");
    }

    void comparedFramesHaveTheColourOfTheirChange() {
        const MadeFile file(Lines{"9000 main;fell", "2000 main;rose", "5000 main;stayed"});
        file.add(MadeRun({"3000 main;fell", "8000 main;rose", "5010 main;stayed"}));
        const Model model({file.path()});
        const Drawn drawn(compareCharts({&model, {"1"}}, {&model, {"2"}}, flame));
        CPPUNIT_ASSERT(drawn.notes.colourAt(drawn.areaOf("fell")) == palette::less.back());
        CPPUNIT_ASSERT(drawn.notes.colourAt(drawn.areaOf("rose")) == palette::more.back());
        CPPUNIT_ASSERT(drawn.notes.colourAt(drawn.areaOf("stayed")) == palette::lightRule);
        assertNear("the new width", 499, 1, drawn.areaOf("rose").width);
    }

    void revealingZoomsToAFrameTooNarrowToSee() {
        Drawn drawn(
            MadeFile(Lines{"90000 main;big", "40 main;small", "1 main;small;tiny"}).chart(flame));
        CPPUNIT_ASSERT(drawn.areaOf("tiny").isEmpty());
        drawn.picture->reveal(drawn.spotOf("tiny"));
        drawn.picture->layOut(drawn.notes, {0, 0, 1000, 400});
        CPPUNIT_ASSERT_EQUAL(drawn.spotOf("small").row, drawn.picture->viewing().zoom.value());
        CPPUNIT_ASSERT(!drawn.areaOf("tiny").isEmpty());
    }

    void allStaysInsideAndIsFoundWhereItIsDrawn() {
        std::mt19937 random(6);
        for (const int slices : {1, 5, 300}) {
            const MadeFile file(randomProgram(random, slices, 1 + slices / 6));
            for (const Request& request :
                 {flame, asDrawing({}, Drawing::timeline), asDrawing({}, Drawing::grid),
                  asDrawing(tableBy("routine,caller"), Drawing::grid), tableBy("routine")}) {
                const Chart chart = file.chart(request);
                for (const Rect area :
                     {Rect{8, 4, 1000, 500}, {0, 0, 330, 190}, {0, 0, 3000, 2000}}) {
                    const Drawn drawn(chart, {}, area);
                    for (const auto& [filled, colour] : drawn.notes.fills) {
                        CPPUNIT_ASSERT(area.holds(filled.x, filled.y) &&
                                       area.holds(filled.right() - 1, filled.bottom() - 1));
                    }
                    for (std::size_t row = 0; row < chart.rows.size(); ++row) {
                        const Rect place = drawn.picture->areaOf({row});
                        if (place.isEmpty()) continue;
                        CPPUNIT_ASSERT_EQUAL(row,
                                             drawn.picture->spotAt(place.x, place.y).value().row);
                    }
                }
                // A window can be made as small as one likes.
                const Drawn tiny(chart, {}, {0, 0, -5, 3});
            }
        }
    }

    void drawingDoesNotGrowWithTheThreads() {
        const auto timelineOf = [](int threads) {
            Lines lines;
            for (int thread = 1; thread <= threads; ++thread)
                lines.push_back(fmt::format("20 main | thread={} at={}", thread, thread % 100));
            return MadeFile(lines).chart(asDrawing({}, Drawing::timeline));
        };
        const Drawn few(timelineOf(100));
        Drawn many(timelineOf(3000));
        CPPUNIT_ASSERT(many.notes.fills.size() <= few.notes.fills.size() + 10);
        many.picture->reveal({2999});
        many.picture->draw(many.notes);
        assertContains(many.notes.texts, "t3000 3100");
    }
};

CPPUNIT_TEST_SUITE_REGISTRATION(PicturesTest);

}  // namespace pca::test
