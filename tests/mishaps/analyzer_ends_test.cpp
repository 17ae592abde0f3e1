// The Analyzer's window, killed while it writes.
#include <cppunit/extensions/HelperMacros.h>
#include <fmt/core.h>

#include <csignal>
#include <filesystem>

#include "tests/mishaps/trials.h"
#include "tests/window/counted_run.h"
#include "tests/window/driver.h"

namespace pca::test {
namespace {

namespace fs = std::filesystem;

struct Deed {
    std::string file;  // that it changes
    int steps;         // at least, as failing_disk.c counts them
    // Returns the button that does it.
    std::string (*prepare)(const Driver& window);
};

std::string prepareRenaming(const Driver& window) {
    window.chooseOption("runs", "more");
    window.click(window.await("allRuns.row"));
    window.fill("newRunName", "new");
    return "renameRun";
}

std::string prepareMerging(const Driver& window) {
    window.chooseItem("analyzerFileMenu", "mergeItem");
    return "mergeDialog.OK";
}

std::string prepareExporting(const Driver& window) {
    window.click("analyzerFileMenu");
    window.chooseItem("exportMenu", "export_folded");
    window.click("exportDialog.OK");
    return "replaceDialog.OK";
}

std::string prepareAccepting(const Driver& window) {
    window.click("source");
    window.click(window.awaitText("chart.row", "MISS"));
    window.click("accept");
    window.fill("ancReason", "new");
    return "ancDialog.OK";
}

}  // namespace

class AnalyzerEndsTest : public CppUnit::TestFixture {
    CPPUNIT_TEST_SUITE(AnalyzerEndsTest);
    CPPUNIT_TEST(killedWindowLeavesOldOrNew);
    CPPUNIT_TEST_SUITE_END();

    static void assertOldOrNew(const Desktop& desktop, const std::string& work, const Deed& deed,
                               const std::string& counts) {
        const std::string datafile = work + "/tally.pca";
        CPPUNIT_ASSERT_EQUAL(counts, countsOf(datafile, "1"));
        CPPUNIT_ASSERT_EQUAL(std::string("complete"), runsOf(datafile).at(0)["state"].text());
        const std::string path = work + '/' + deed.file;
        if (deed.file == "merged.pca") {
            outputOf(pcaCommand({"merge", "-o", path, datafile}));
            CPPUNIT_ASSERT_EQUAL(counts, countsOf(path, "1"));
            CPPUNIT_ASSERT_EQUAL(std::string("complete"), runsOf(path).at(0)["state"].text());
        } else if (deed.file == "tally.pca") {
            const std::string name = runsOf(datafile).at(0)["name"].text();
            CPPUNIT_ASSERT_MESSAGE(name, name.empty() || name == "new");
        } else if (readFile(path) == readFile(desktop.home().path(deed.file))) {
            return;
        } else if (deed.file == "pca.xml") {
            assertContains(outputOf(pcaCommand({"anc", "list"}, work)), "new");
        } else {
            CPPUNIT_ASSERT_EQUAL(outputOf(pcaCommand({"export", datafile, "--to", "folded"})),
                                 readFile(path));
        }
    }

    void killedWindowLeavesOldOrNew() {
        const std::array deeds{
            Deed{"tally.pca", 2, prepareRenaming}, Deed{"merged.pca", 8, prepareMerging},
            Deed{"tally.folded", 4, prepareExporting}, Deed{"pca.xml", 4, prepareAccepting}};
        const Desktop desktop;
        const Scratch& home = desktop.home();
        buildTally(desktop);
        addTallyRun(desktop);
        home.write("tally.folded", "the old export\n");
        home.write("pca.xml", "<pca version=\"1\"/>\n");
        const std::string counts = countsOf(home.path("tally.pca"), "1");

        std::mt19937 random(8);
        for (int trial = 0; trial < trialCount(4, 200); ++trial) {
            const Deed& deed = deeds[trial % deeds.size()];
            const Scratch work;
            for (const char* file : {"tally.pca", "tally.folded", "pca.xml"}) {
                fs::copy(home.path(file), work.path());
            }
            Command command = desktop.command({buildPath("pca-analyzer"), "tally.pca"});
            if (deed.file == "pca.xml") {
                command.words.insert(command.words.begin() + 1, {"--question", "percent-covered"});
            }
            command.directory = work.path();
            // A moment taken at random would seldom fall into so short a write.
            const bool atStep = trial / deeds.size() % 2 == 0;
            const DiskFailure failure{"kill", static_cast<int>(random() % deed.steps)};
            inTrial(fmt::format("{} at {}", trial, deed.file), [&] {
                Process analyzer(atStep ? failure.on(work.path(), command) : command);
                const Driver window(desktop, "PCA Analyzer");
                window.selectedRow("chart");
                window.click(deed.prepare(window));
                if (!atStep) {
                    awaitRandomMoment(random, 0.005);
                    analyzer.signal(SIGKILL);
                }
                CPPUNIT_ASSERT_EQUAL(SIGKILL, analyzer.wait().signal);
                assertOldOrNew(desktop, work.path(), deed, counts);
            });
        }
    }
};

CPPUNIT_TEST_SUITE_REGISTRATION(AnalyzerEndsTest);

}  // namespace pca::test
