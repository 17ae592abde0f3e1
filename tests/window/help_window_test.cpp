#include <cppunit/extensions/HelperMacros.h>

#include <algorithm>
#include <array>
#include <set>

#include "common/catalog/questions.h"
#include "common/help/library.h"
#include "tests/support/assertions.h"
#include "tests/support/paths.h"
#include "tests/window/analyzer_tour.h"
#include "tests/window/collector_tour.h"
#include "tests/window/counted_run.h"
#include "tests/window/driver.h"
#include "tests/window/tidiness.h"

namespace pca::test {
namespace {

bool isControl(const ShownWidget& widget) {
    static const std::set<std::string> kinds{
        "XmPushButton", "XmPushButtonGadget", "XmToggleButton", "XmCascadeButton",
        "XmText",       "XmTextField",        "XmList",         "XmDrawingArea",
        "XmMessageBox", "XmFileSelectionBox", "XmMainWindow"};
    return kinds.contains(widget.kind) || widget.path.ends_with(".OptionButton");
}

// A dialog's widgets exist once it has been opened.
void visit(const Driver& window, const std::string& dialog, const std::string& button = "Cancel") {
    window.await(dialog);
    window.dismiss(dialog, button);
}

void openHelpAndVersion(const Desktop& desktop, const Driver& window) {
    window.chooseItem("helpMenu", "onVersionItem");
    visit(window, "versionDialog", "OK");
    window.chooseItem("helpMenu", "overviewItem");
    window.await("helpSearch", &ShownWidget::hasFocus);
    desktop.press("Escape");
    window.awaitGone("helpWindow");
}

// Each category has its own questions.
std::vector<ShownWidget> underEachCategory(const Driver& window) {
    std::vector<ShownWidget> all;
    for (const Category& category : categories()) {
        const auto isOffered = [&](const ShownWidget& widget) {
            return widget.isNamed("category_" + std::string(category.name)) && widget.isSensitive();
        };
        if (std::ranges::none_of(window.widgets(), isOffered)) continue;
        window.chooseOption("category", std::string(category.name));
        window.awaitText("category.OptionButton", std::string(category.title));
        std::ranges::copy(window.widgets(), std::back_inserter(all));
    }
    return all;
}

std::vector<ShownWidget> allOfCollector(const Desktop& desktop) {
    const RunningWindow window(desktop, "pca-collector", {"--", "./tally"});
    tourCollector(window, [&](const std::string& dialog) { assertTidy(window, dialog); });
    return underEachCategory(window);
}

std::vector<ShownWidget> allOfAnalyzer(const Desktop& desktop) {
    std::vector<ShownWidget> all;
    tourAnalyzer(desktop, [&](const Driver& window, const std::string& shown) {
        assertTidy(window, shown);
        if (all.empty()) openHelpAndVersion(desktop, window);
        std::ranges::copy(window.widgets(), std::back_inserter(all));
    });
    // An imported profile has questions of its own.
    desktop.home().write("cube.pca", readFile(sourcePath("tests/golden/v1-cube.pca")));
    const RunningWindow profile(desktop, "pca-analyzer", {"cube.pca"});
    profile.selectedRow("chart");
    std::ranges::copy(profile.widgets(), std::back_inserter(all));
    return all;
}

}  // namespace

class HelpWindowTest : public CppUnit::TestFixture {
    CPPUNIT_TEST_SUITE(HelpWindowTest);
    CPPUNIT_TEST(controlsAndTopicsMatch);
    CPPUNIT_TEST(helpKeysExplainTheFocus);
    CPPUNIT_TEST(topicsCanBeFollowedAndSearched);
    CPPUNIT_TEST(onContextExplainsWithoutActivating);
    CPPUNIT_TEST(onContextCanBeCancelled);
    CPPUNIT_TEST(helpWithClickActivatesNothing);
    CPPUNIT_TEST_SUITE_END();

    void controlsAndTopicsMatch() {
        const Desktop desktop;
        buildTally(desktop);
        addTallyRun(desktop);
        std::vector<ShownWidget> all = allOfCollector(desktop);
        std::ranges::copy(allOfAnalyzer(desktop), std::back_inserter(all));
        CPPUNIT_ASSERT(std::ranges::count_if(all, isControl) > 200);

        std::string faults;
        for (auto widget = all.begin(); widget != all.end(); ++widget) {
            if (!isControl(*widget)) continue;
            // An option menu's topic is that of the box around its label and its button.
            const std::string path = widget->path.substr(0, widget->path.rfind(".OptionButton"));
            if (std::ranges::find(all, path, &ShownWidget::path)->topic.empty()) {
                faults += "no topic for " + path + '\n';
            }
        }
        const HelpLibrary library(sourcePath("help"));
        for (const HelpTopic& topic : library.topics()) {
            for (const std::string& name : topic.widgets) {
                // HelpTest checks those of the catalog, and a class has no widget of its name.
                if (name.starts_with("metric_") || name.starts_with("viewpoint_") ||
                    name.starts_with("Xm"))
                    continue;
                if (std::ranges::none_of(all, [&](const ShownWidget& widget) {
                        return widget.topic == topic.id &&
                               (name.ends_with('*') || widget.isNamed(name));
                    })) {
                    faults += "no widget " + name + " for the topic " + topic.id + '\n';
                }
            }
        }
        CPPUNIT_ASSERT_MESSAGE(faults, faults.empty());
    }

    void helpKeysExplainTheFocus() {
        const Desktop desktop;
        const RunningWindow window(desktop, "pca-collector");
        const auto explains = [&](const std::string& key, const std::string& title) {
            desktop.press(key);
            window.awaitText("helpTitle", title);
            desktop.awaitWindow("PCA Help");
            window.dismiss("helpWindow", "helpClose");
        };
        window.fill("environment", "A=1");
        explains("F1", "Environment");
        window.click("runList");
        explains("0xff6a", "Runs in the Datafile");  // the Help key
        desktop.xdotool({"key", "alt+o"});
        window.await("collectionNameItem");
        desktop.press("Down");
        explains("F1", "Counting Range");

        window.chooseItem("optionsMenu", "collectionNameItem");
        window.click("collectionNameDialog.Help");
        window.awaitText("helpTitle", "Collection Name");
    }

    void topicsCanBeFollowedAndSearched() {
        const Desktop desktop;
        const RunningWindow window(desktop, "pca-analyzer");
        window.chooseItem("helpMenu", "onWindowItem");
        window.awaitText("helpTitle", "The Analyzer Window");
        window.click(window.awaitText("helpTopics.row", "Call Tree"));
        window.awaitText("helpText", "Each routine under the one that called it");
        window.click("helpBack");
        window.awaitText("helpTitle", "The Analyzer Window");
        window.fill("helpSearch", "BOTTLENECK");
        desktop.press("Return");
        window.awaitText("helpText", "limits its speed");
        window.dismiss("helpWindow", "helpClose");
        window.click("helpMenu");
        window.click("tasksMenu");
        window.click("task_reading-io");
        window.awaitText("helpTitle", "Reading I/O");
    }

    void onContextExplainsWithoutActivating() {
        const Desktop desktop;
        const RunningWindow window(desktop, "pca-collector", {"--", "true"});
        const ShownWidget start = window.await("start");
        window.click("helpMenu");
        window.click("onContextItem");
        window.awaitGone("onContextItem");
        window.click(start);
        window.awaitText("helpTitle", "Start Collection");
        assertContains(window.text("status"), "will appear");
    }

    // Once it is, a click is a click again.
    void onContextCanBeCancelled() {
        const Desktop desktop;
        const RunningWindow window(desktop, "pca-collector");
        window.chooseItem("helpMenu", "onContextItem");
        desktop.press("Escape");
        window.click("question_bound");
        window.await("question_bound", &ShownWidget::isChosen);
        window.chooseItem("helpMenu", "onContextItem");
        window.chooseItem("helpMenu", "onContextItem");
        window.click("question_system-time");
        window.await("question_system-time", &ShownWidget::isChosen);
        window.awaitGone("helpWindow");

        desktop.press("shift+F1");
        window.click(window.await("stop"));  // which is greyed out
        window.awaitText("helpTitle", "Stop");
    }

    void helpWithClickActivatesNothing() {
        const Desktop desktop;
        const RunningWindow window(desktop, "pca-collector", {"--", "true"});
        const std::string command = window.text("command");
        using Gesture = std::array<Words, 3>;
        for (const Gesture& gesture :
             {Gesture{{{"keydown", "0xff6a"}, {"click", "1"}, {"keyup", "0xff6a"}}},
              Gesture{{{"mousedown", "1"}, {"key", "F1"}, {"mouseup", "1"}}}}) {
            // Step by step: a menu freezes the two devices apart, so a burst can change its order.
            const auto explains = [&](const std::string& name, const std::string& title) {
                window.pointAt(name);
                desktop.xdotool(gesture[0]);
                window.await(name);
                desktop.xdotool(gesture[1]);
                window.awaitText("helpTitle", title);
                desktop.xdotool(gesture[2]);
                window.dismiss("helpWindow", "helpClose");
            };
            explains("start", "Start Collection");
            explains("collect_io", "Also Collecting I/O");
            explains("optionsMenu", "Options Menu");
            window.click("runMenu");
            explains("startItem", "Start Collection");
            window.awaitGone("startItem");
        }
        CPPUNIT_ASSERT_EQUAL(command, window.text("command"));
        assertContains(window.text("status"), "will appear");
        window.click("start");
        window.awaitText("status", "has finished");
    }
};

CPPUNIT_TEST_SUITE_REGISTRATION(HelpWindowTest);

}  // namespace pca::test
