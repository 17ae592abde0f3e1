// The Collector's questions and dialogs, from the click to the run in the datafile.
#include <cppunit/extensions/HelperMacros.h>

#include <filesystem>

#include "common/catalog/queries.h"
#include "common/catalog/questions.h"
#include "tests/support/assertions.h"
#include "tests/support/paths.h"
#include "tests/support/recording.h"
#include "tests/window/counted_run.h"
#include "tests/window/driver.h"

namespace pca::test {
namespace {

void collectRun(const Driver& window, int number) {
    window.click("start");
    window.await("runList.row", [&](const ShownWidget& row) {
        return row.text.starts_with(std::to_string(number) + '\t') &&
               row.text.ends_with("complete");
    });
}

// With the wheel, if it is below the fold.
void chooseQuestion(const Driver& window, const std::string& name) {
    const ShownWidget box = window.await("questionWindow");
    const auto isInSight = [&](const ShownWidget& toggle) {
        return toggle.y + toggle.height <= box.y + box.height;
    };
    if (!isInSight(window.await("question_" + name))) window.click(box, {"5"});
    window.click(window.await("question_" + name, isInSight));
    window.await("question_" + name, &ShownWidget::isChosen);
}

std::string queriesIn(const Json& run) {
    std::string names;
    for (const Json& query : run["queries"].items())
        names += (names.empty() ? "" : ",") + query.text();
    return names;
}

// `edit(0)` is applied, `edit(1)` cancelled and `edit(2)` accepted, and `shown` is what each would
// add to the command.
void tryButtons(const Driver& window, const std::string& dialog, const std::function<void()>& open,
                const std::function<void(int)>& edit, const Words& shown) {
    open();
    edit(0);
    assertLacks(window.text("command"), shown[0]);
    window.click(dialog + ".Apply");
    const std::string applied = window.awaitText("command", shown[0]).text;
    edit(1);
    window.dismiss(dialog, "Cancel");
    CPPUNIT_ASSERT_EQUAL(applied, window.text("command"));

    open();
    edit(2);
    window.dismiss(dialog, "OK");
    assertContains(window.text("command"), shown[2]);
    assertLacks(window.text("command"), shown[1]);
}

std::function<void()> option(const Driver& window, const std::string& name) {
    return [&window, name] { window.chooseItem("optionsMenu", name + "Item"); };
}

void addRow(const Driver& window, const std::string& text) {
    window.click(window.awaitText("candidates.row", text));
    window.click("pickAdd");
}

void addTyped(const Driver& window, const std::string& entry) {
    window.fill("pickEntry", entry);
    window.click("pickAdd");
}

void expectWarning(const Driver& window, const std::string& message) {
    window.awaitText("warningDialog.Message", message);
    window.dismiss("warningDialog", "OK");
}

}  // namespace

class CollectorDialogsTest : public CppUnit::TestFixture {
    CPPUNIT_TEST_SUITE(CollectorDialogsTest);
    CPPUNIT_TEST(everyQuestionGetsItsData);
    CPPUNIT_TEST(togglesAddQueriesThatFit);
    CPPUNIT_TEST(smallDialogsApplyAndDiscard);
    CPPUNIT_TEST(specificElementsNarrowTheRun);
    CPPUNIT_TEST(eventsDivideTheRun);
    CPPUNIT_TEST(addedImageIsCounted);
    CPPUNIT_TEST(recentMeasurementComesBackWhole);
    CPPUNIT_TEST_SUITE_END();

    void everyQuestionGetsItsData() {
        const Desktop desktop;
        desktop.home().write("busy.c", R"(#include <stdio.h>
#include <unistd.h>
static void greet(void) { puts("hello"); }
int main(void) {
    greet();
    return usleep(1000);
}
)");
        outputOf(desktop.command({"cc", "-g", "-o", "busy", "busy.c"}));
        const RunningWindow window(desktop, "pca-collector", {"--", "./busy"});
        std::vector<const Question*> asked;
        for (const Category& category : categories()) {
            window.chooseOption("category", std::string(category.name));
            for (const Question& question : category.questions) {
                chooseQuestion(window, std::string(question.name));
                asked.push_back(&question);
                collectRun(window, static_cast<int>(asked.size()));
            }
        }

        const std::string datafile = desktop.home().path("busy.pca");
        const std::vector<Json> runs = runsOf(datafile);
        CPPUNIT_ASSERT_EQUAL(asked.size(), runs.size());
        for (std::size_t run = 0; run < runs.size(); ++run) {
            const Question& question = *asked[run];
            const bool ofMpi = queryNamed(question.query).isOfMpi();
            CPPUNIT_ASSERT_EQUAL(std::string(ofMpi ? "mpi,messages,elapsed" : question.collected),
                                 queriesIn(runs[run]));
            if (ofMpi) continue;  // the program has none; MpiWindowsTest has one that does
            const Report report(
                datafile, {"--run", std::to_string(run + 1), "-q", std::string(question.query)});
            CPPUNIT_ASSERT_MESSAGE(std::string(question.name), report.total() > 0);
        }
    }

    void togglesAddQueriesThatFit() {
        const Desktop desktop;
        const RunningWindow window(desktop, "pca-collector", {"--", "echo", "four"});
        CPPUNIT_ASSERT(window.await("collect_cpu").isChosen());
        CPPUNIT_ASSERT(!window.await("collect_cpu").isSensitive());
        CPPUNIT_ASSERT(!window.await("collect_counts").isSensitive());
        window.click("collect_io");
        collectRun(window, 1);
        const std::string datafile = desktop.home().path("echo.pca");
        CPPUNIT_ASSERT_EQUAL(std::string("elapsed,cpu,io"), queriesIn(runsOf(datafile).at(0)));
        CPPUNIT_ASSERT_EQUAL(5.0,
                             Report(datafile, {"-q", "io", "--metric", "bytes-written"}).total());

        window.chooseOption("category", "system-services");
        window.click("collect_calls");
        window.awaitText("command", "-q services,calls,io ");
        CPPUNIT_ASSERT(!window.await("collect_elapsed").isSensitive());
        window.chooseOption("category", "process-execution");
        window.awaitText("command", "-q elapsed,cpu,io ");
    }

    void smallDialogsApplyAndDiscard() {
        const Desktop desktop;
        const RunningWindow window(desktop, "pca-collector", {"--", "true"});
        const Words names{"first", "second", "third try"};
        tryButtons(
            window, "collectionNameDialog", option(window, "collectionName"),
            [&](int step) { window.fill(step == 1 ? "runComment" : "runName", names[step]); },
            {"--name first", "second", "--name 'third try'"});
        const Words intervals{"50", "500", "20"};
        tryButtons(window, "intervalDialog", option(window, "interval"),
                   [&](int step) {
                       window.chooseOption(step == 1 ? "elapsedInterval" : "cpuInterval",
                                           intervals[step]);
                   },
                   {"cpu=50,", "500", "cpu=20,elapsed=10"});
        const Words toggles{"waitsForAll", "startsPaused", "keepsSource"};
        tryButtons(window, "runControlDialog", option(window, "runControl"),
                   [&](int step) { window.click(toggles[step]); },
                   {"--wait-all", "--paused", "--wait-all --keep-source"});

        option(window, "runControl")();
        window.fill("duration", "soon");
        window.click("runControlDialog.OK");
        expectWarning(window, "Duration");
        CPPUNIT_ASSERT_EQUAL(std::string("soon"), window.text("duration"));
        window.fill("duration", "90");
        window.dismiss("runControlDialog", "OK");
        window.awaitText("command", "--duration 90");
        collectRun(window, 1);
        CPPUNIT_ASSERT_EQUAL(names[2],
                             runsOf(desktop.home().path("true.pca")).at(0)["name"].text());

        for (const auto& [category, name] :
             {std::pair<std::string, std::string>("execution-counts", "countingRange"),
              {"coverage", "coverageRange"}}) {
            window.chooseOption("category", category);
            tryButtons(
                window, name + "Dialog", option(window, name),
                [&](int step) { window.click(step == 0 ? "range_routines" : "range_lines"); },
                {"--range routines", "--range", "third try' --duration"});
        }
    }

    void specificElementsNarrowTheRun() {
        const Desktop desktop;
        buildTally(desktop);
        const RunningWindow window(desktop, "pca-collector", {"--", "./tally"});
        window.chooseOption("category", "execution-counts");
        option(window, "countingRange")();
        window.click("range_elements");
        window.click("countingRangeDialog.OK");
        expectWarning(window, "No element is chosen");

        const Words inTree{"leaf", "tally.c", "rare"};
        tryButtons(
            window, "moduleTreeDialog", [&] { window.click("byModule"); },
            [&](int step) { addRow(window, inTree[step]); },
            {"--only leaf", "tally.c", "--only leaf --only rare"});
        tryButtons(
            window, "routineListDialog", [&] { window.click("byRoutine"); },
            [&](int step) {
                if (step == 0) {
                    window.fill("pickSearch", "STE");
                    window.awaitText("candidatesHeading", "1 of 5");
                    return desktop.press("Return");
                }
                if (step == 1) return addTyped(window, "exc*");
                window.click(window.awaitText("chosen.row", "leaf"));
                window.click("pickRemove");
                addTyped(window, "tally.c:900");
                expectWarning(window, "matches no routine");
                CPPUNIT_ASSERT_EQUAL(std::string("tally.c:900"), window.text("pickEntry"));
                window.fill("pickEntry", "");
                window.fill("pickSearch", "");
                window.chooseOption("routineOrder", "name");
                assertContains(window.rows("candidates").at(0).text, "excused");
            },
            {"--only step", "exc", "-o tally.pca --only rare --only step --"});
        window.awaitText("elementCount", "2 elements");
        window.dismiss("countingRangeDialog", "OK");

        collectRun(window, 1);
        const Report report(desktop.home().path("tally.pca"));
        CPPUNIT_ASSERT_EQUAL(1000.0, report.value({{"routine", "step"}}));
        CPPUNIT_ASSERT_EQUAL(1000.0, report.total());

        // As after an edit of the program.
        outputOf(desktop.command({"cc", "-g", "-Drare=seldom", "-o", "tally", "tally.c"}));
        collectRun(window, 2);
        expectWarning(window, "rare matches nothing");
    }

    void eventsDivideTheRun() {
        const Desktop desktop;
        buildTally(desktop);
        const RunningWindow window(desktop, "pca-collector", {"--", "./tally", "again"});
        window.chooseOption("category", "execution-counts");
        const Words routines{"step", "leaf", "rare"};
        tryButtons(window, "eventsDialog", option(window, "events"),
                   [&](int step) {
                       if (step == 2) window.fill("eventName", "the end");
                       addRow(window, routines[step]);
                   },
                   {"--event step=step", "leaf", "--event 'the end=rare'"});
        collectRun(window, 1);
        const Report report(desktop.home().path("tally.pca"), {"--by", "event,routine"});
        CPPUNIT_ASSERT_EQUAL(500.0, report.value({{"event", "step"}, {"routine", "leaf"}}));
        CPPUNIT_ASSERT_EQUAL(1.0, report.value({{"event", "the end"}, {"routine", "rare"}}));
    }

    void addedImageIsCounted() {
        const Desktop desktop;
        buildTally(desktop);
        desktop.home().write("part.c", "void neverRun(void) {}\n");
        outputOf(desktop.command({"sh", "-c",
                                  "for n in a b d; do cc -g -shared -o lib$n.so part.c; done; "
                                  "cc -shared -o bare.so part.c; "
                                  "cc -g -o tally tally.c -Wl,--no-as-needed -lm -L. -la"}));
        const RunningWindow window(desktop, "pca-collector", {"--", "./tally"});
        window.fill("environment", "LD_LIBRARY_PATH=.");
        window.chooseOption("category", "coverage");
        tryButtons(
            window, "imageDialog", [&] { window.chooseItem("collectorFileMenu", "imageItem"); },
            [&](int step) {
                if (step == 0) {
                    addRow(window, "liba.so");
                    return assertContains(window.rows("candidates").at(1).text, "liba.so\tlibrary");
                }
                if (step == 1) return addTyped(window, "libb.so");
                addTyped(window, "bare.so");
                expectWarning(window, "no line information");
                window.click("browseImage");
                window.fill("imageFileDialog.Text", "libd.so");
                window.dismiss("imageFileDialog", "OK");
            },
            {"/liba.so", "libb.so", "/libd.so"});
        collectRun(window, 1);
        const Report report(desktop.home().path("tally.pca"), {"--metric", "uncovered"});
        CPPUNIT_ASSERT_EQUAL(1.0, report.value({{"routine", "neverRun"}}));
    }

    void recentMeasurementComesBackWhole() {
        const Desktop desktop;
        std::string left;
        {
            RunningWindow window(desktop, "pca-collector",
                                 {"-o", "kept.pca", "--", "echo", "größe <&>"});
            collectRun(window, 1);
            window.fill("environment", "A='1 2'");
            window.chooseOption("category", "page-faults");
            window.click("question_fault-addresses");
            window.click("collect_cpu");
            option(window, "collectionName")();
            window.fill("runName", "unrun");
            window.dismiss("collectionNameDialog", "OK");
            left = window.text("command");
            desktop.press("ctrl+q");
            assertStatus(0, window.wait());
        }
        const RunningWindow window(desktop, "pca-collector");
        const auto open = [&] { window.chooseItem("collectorFileMenu", "recentItem"); };
        open();
        window.awaitText("recentCommand", left);
        window.dismiss("recentDialog", "Cancel");
        CPPUNIT_ASSERT_EQUAL(std::string(), window.text("program"));

        open();
        window.click("recentDialog.Apply");
        window.awaitText("command", left);
        window.await("question_fault-addresses", &ShownWidget::isChosen);
        window.await("collect_cpu", &ShownWidget::isChosen);
        window.awaitText("runList.row", "größe");
        window.click("forgetRecent");
        window.dismiss("recentDialog", "OK");
        window.awaitText("command", "pca collect -q elapsed,cpu -o kept.pca -- echo");
        open();
        window.await("recentDialog");
        CPPUNIT_ASSERT_EQUAL(std::size_t{1}, window.rows("recentList").size());
    }
};

CPPUNIT_TEST_SUITE_REGISTRATION(CollectorDialogsTest);

}  // namespace pca::test
