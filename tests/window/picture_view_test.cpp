// The flame graph, the timeline and the two-dimensional chart under the pointer and the keys.
#include <cppunit/extensions/HelperMacros.h>
#include <fmt/core.h>

#include "tests/support/assertions.h"
#include "tests/support/made_run.h"
#include "tests/window/driver.h"
#include "tests/window/solver_run.h"

namespace pca::test {
namespace {

// The line under the picture is drawn, so a hidden label repeats it.
std::string awaitStatus(const Driver& window, const std::string& part) {
    std::string status;
    eventually("the status " + part, [&] {
        for (const ShownWidget& widget : window.widgets()) {
            if (widget.isNamed("pictureStatus")) status = widget.text;
        }
        return status.find(part) != std::string::npos;
    });
    return status;
}

void showPicture(const Driver& window, const std::string& tab, const std::string& chart) {
    window.click(tab);
    window.awaitText("command", "--chart " + chart);
    window.await("picture", &ShownWidget::hasFocus);
}

// `across` is a share of the picture's width. A negative `y` counts from its bottom.
Words pointAt(const Driver& window, double across, int y) {
    const ShownWidget picture = window.await("picture");
    return {"mousemove", std::to_string(picture.x + static_cast<int>(across * picture.width)),
            std::to_string(picture.y + (y < 0 ? picture.height + y : y))};
}

Words operator+(Words words, const Words& more) {
    words.insert(words.end(), more.begin(), more.end());
    return words;
}

void awaitZoomed(const Driver& window, bool zoomed) {
    window.await("zoomOut",
                 [&](const ShownWidget& button) { return button.isSensitive() == zoomed; });
}

}  // namespace

class PictureViewTest : public CppUnit::TestFixture {
    CPPUNIT_TEST_SUITE(PictureViewTest);
    CPPUNIT_TEST(flameGraphTellsZoomsAndSharesItsSelection);
    CPPUNIT_TEST(timelineScrollsAndFiltersByTime);
    CPPUNIT_TEST(gridWorksOnAnOldServer);
    CPPUNIT_TEST_SUITE_END();

    void flameGraphTellsZoomsAndSharesItsSelection() {
        constexpr int thirdLevel = -78;
        const Desktop desktop;
        const RunningWindow window(desktop, "pca-analyzer", {addSolverRun(desktop.home(), "")});
        showPicture(window, "flame", "flame");
        awaitStatus(window, "relax in solver.c: Inclusive 7.000 s");
        desktop.xdotool(pointAt(window, 0.89, thirdLevel));
        awaitStatus(window, "report in solver.c: Inclusive 1.000 s");

        desktop.xdotool(pointAt(window, 0.5, thirdLevel) +
                        Words{"click", "--repeat", "2", "--delay", "10", "1"});
        awaitZoomed(window, true);
        desktop.xdotool(pointAt(window, 0.89, thirdLevel));
        awaitStatus(window, "solve in solver.c: Inclusive 9.000 s");
        desktop.xdotool({"key", "Escape", "Up", "Right"});
        awaitZoomed(window, false);
        awaitStatus(window, "smooth");
        window.click("histogram");
        assertContains(window.selectedRow("chart").text, "smooth");

        showPicture(window, "flame", "flame");
        window.fill("search", "FILLER42");
        window.click("nextSpot");
        awaitStatus(window, "filler42");
    }

    void timelineScrollsAndFiltersByTime() {
        const Desktop desktop;
        Words lines;
        for (int thread = 1; thread <= 300; ++thread) {
            lines.push_back(fmt::format("500 early | thread={}", thread));
            lines.push_back(fmt::format("500 late | thread={}", thread));
        }
        MadeRun(lines).appendTo(desktop.home().path("threads.pca"));
        const RunningWindow window(desktop, "pca-analyzer", {"threads.pca"});
        showPicture(window, "timeline", "timeline");
        constexpr int firstLane = 62;
        desktop.xdotool(pointAt(window, 0.5, firstLane));
        assertContains(awaitStatus(window, "t1 101, "), "running 2.0 ms");
        desktop.xdotool(Words{"click", "5"} + pointAt(window, 0.6, firstLane));
        awaitStatus(window, "t4 104, ");

        desktop.xdotool({"key", "Right", "ctrl+shift+Right", "Return"});
        window.awaitText("command", "--where 'time>0' --where 'time<0.042'");
        window.click("back");
        window.awaitText("chartTitle", "300.000 s");
        desktop.xdotool(pointAt(window, 0.7, 150) + Words{"mousedown", "1"} +
                        pointAt(window, 0.99, 160) + Words{"mouseup", "1"});
        window.awaitText("command", "--where 'time<1'");
        window.click("histogram");
        assertContains(window.selectedRow("chart").text, "late");
        CPPUNIT_ASSERT_EQUAL(std::size_t{1}, window.rows("chart").size());
    }

    void gridWorksOnAnOldServer() {
        const Desktop desktop({"-screen", "0", "1024x768x8", "-cc", "3", "-extension", "RENDER"});
        const RunningWindow window(desktop, "pca-analyzer", {addSolverRun(desktop.home(), "")});
        showPicture(window, "grid", "2d");
        desktop.press("Home");
        awaitStatus(window, "relax  /  0-1 s: Time 1.000 s");
        desktop.press("Down");
        awaitStatus(window, "smooth  /  7-8 s");
        desktop.xdotool(pointAt(window, 0.5, -40) + Words{"click", "3"});
        const ShownWidget item = window.await("contextMenu.sourceItem");
        // Motif ignores a click that follows the first too soon.
        eventually("the item is chosen", [&] {
            window.click(item);
            return window.text("command").starts_with("pca source");
        });
        window.awaitText("chart.row", "blur(grid);");
        CPPUNIT_ASSERT_EQUAL(std::string(), window.errors());
    }
};

CPPUNIT_TEST_SUITE_REGISTRATION(PictureViewTest);

}  // namespace pca::test
