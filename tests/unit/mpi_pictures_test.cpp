#include <cppunit/extensions/HelperMacros.h>
#include <fmt/core.h>

#include "analyzer/chart/timeline.h"
#include "tests/support/assertions.h"
#include "tests/support/json.h"
#include "tests/unit/drawn.h"
#include "tests/unit/mpi_charts.h"

namespace pca::test {
namespace {

// The message to rank 1 takes 1 + 40 ms of calls, and that to rank 2 takes 9 + 10.
const Lines twoMessages{"* 0 MPI_Init main",
                        "0 20 - main",
                        "0 1 MPI_Send main send=1 tag=1 bytes=2",
                        "0 9 MPI_Send main send=2 tag=2 bytes=64",
                        "0 70 - main",
                        "1 40 MPI_Recv main receive=0 tag=1 bytes=2",
                        "2 70 - main",
                        "2 10 MPI_Recv main receive=0 tag=2 bytes=64"};

Chart drawn(const MpiFile& file, Drawing drawing, const std::string& metric,
            const std::string& viewpoints, const Words& filters = {}) {
    Request request = MpiFile::request(metric, viewpoints, filters);
    request.sort = Sort::automatic;
    request.drawing = drawing;
    return file.chart(request);
}

}  // namespace

class MpiPicturesTest : public CppUnit::TestFixture {
    CPPUNIT_TEST_SUITE(MpiPicturesTest);
    CPPUNIT_TEST(timelineJoinsSendToReceive);
    CPPUNIT_TEST(filtersChooseAndClipTheLines);
    CPPUNIT_TEST(columnsKeepTheirScale);
    CPPUNIT_TEST(matrixOfManyRanksIsAllInSight);
    CPPUNIT_TEST(namesHaveColours);
    CPPUNIT_TEST(exportsHaveCallsAndLines);
    CPPUNIT_TEST_SUITE_END();

    void timelineJoinsSendToReceive() {
        const Chart chart = drawn(MpiFile(3, twoMessages), Drawing::timeline, "mpi:time", "");
        const Drawn all(chart);
        const auto at = [&](std::size_t rank, Microseconds milliseconds) {
            return all.picture->areaOf({rank, milliseconds * 1000 / chart.timeline->binWidth});
        };
        CPPUNIT_ASSERT(all.notes.colourAt(at(2, 30)) == palette::selection);
        CPPUNIT_ASSERT(all.notes.colourAt(at(1, 10)) == palette::functions[0]);
        CPPUNIT_ASSERT(all.notes.colourAt(at(0, 25)) == palette::functions[1]);
        CPPUNIT_ASSERT_EQUAL(std::size_t{2}, all.notes.strokes.size());

        const Drawn half(chart, {.messageShare = 0.5});
        CPPUNIT_ASSERT_EQUAL(std::size_t{1}, half.notes.strokes.size());
        const Stroke costliest = half.notes.strokes[0];
        CPPUNIT_ASSERT(at(0, 20).holds(costliest.fromX, costliest.fromY));
        CPPUNIT_ASSERT(at(1, 40).holds(costliest.toX, costliest.toY));
        assertContains(half.notes.texts, "1 of 2 messages");
    }

    void filtersChooseAndClipTheLines() {
        const MpiFile file(3, twoMessages);
        const auto linesOf = [&](const char* metric, const Words& filters) {
            return Drawn(drawn(file, Drawing::timeline, metric, "", filters)).notes.strokes;
        };
        CPPUNIT_ASSERT_EQUAL(std::size_t{1}, linesOf("mpi:time", {"rank!=1"}).size());
        CPPUNIT_ASSERT_EQUAL(std::size_t{1}, linesOf("messages:messages", {"tag=2"}).size());
        const std::vector<Stroke> late = linesOf("mpi:time", {"time>50ms", "time<60ms"});
        CPPUNIT_ASSERT_EQUAL(std::size_t{1}, late.size());
        CPPUNIT_ASSERT(late[0].fromX > 0 && late[0].toX <= 1000 && late[0].fromY < late[0].toY);
    }

    void columnsKeepTheirScale() {
        const MpiFile file(3, twoMessages);
        const Drawn sizes(drawn(file, Drawing::columns, "messages:bytes", "bytes"));
        ASSERT_TEXT("2-3 2, 4-7 0, 8-15 0, 16-31 0, 32-63 0, 64-127 64", rowsOf(sizes.chart));
        const Drawn ranks(drawn(file, Drawing::columns, "mpi:time", "rank"));
        const Rect tallest = ranks.areaOf("0");
        assertNear("height", 0.4 * tallest.height, 2, ranks.areaOf("1").height);
        CPPUNIT_ASSERT(tallest.right() <= ranks.areaOf("1").x);
        CPPUNIT_ASSERT(ranks.picture->spotAt(tallest.x + 1, tallest.y + 1) == ranks.spotOf("0"));
    }

    void matrixOfManyRanksIsAllInSight() {
        const MpiFile file(300, {"* 1 MPI_Send main send=299"});
        const Drawn matrix(drawn(file, Drawing::grid, "messages:messages", "send-rank"));
        CPPUNIT_ASSERT_EQUAL(std::size_t{0}, matrix.picture->down().lastFirst());
        CPPUNIT_ASSERT(matrix.areaOf("9").y < matrix.areaOf("10").y &&
                       !matrix.areaOf("299").isEmpty());
    }

    void namesHaveColours() {
        const Drawn grid(drawn(MpiFile(3, twoMessages), Drawing::grid, "messages:receive-function",
                               "tag,send-rank"));
        assertContains(grid.notes.texts, "MPI_Recv");
        CPPUNIT_ASSERT(grid.notes.colourAt(grid.areaOf("1")) == palette::kinds[0]);
    }

    void exportsHaveCallsAndLines() {
        const MpiFile file(3, twoMessages);
        assertContains(
            file.pca("export", {"--chart", "timeline", "--messages", "50", "--to", "svg"}).output,
            "1 of 2 messages");
        std::string spans;
        const Outcome trace =
            file.pca("export", {"--to", "chrome", "--where", "function=MPI_Recv"});
        for (const Json& event : Json::parse(trace.output)["traceEvents"].items()) {
            if (event["ph"].text() != "X") continue;
            spans += fmt::format("{} {} {} {}; ", event["name"].text(), event["ts"].number(),
                                 event["dur"].number(), event["args"]["idleness"].number());
        }
        ASSERT_TEXT("MPI_Recv 0 40000 0.02; MPI_Recv 70000 10000 0; ", spans);
    }
};

CPPUNIT_TEST_SUITE_REGISTRATION(MpiPicturesTest);

}  // namespace pca::test
