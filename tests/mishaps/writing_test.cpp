// The commands that write, when they are killed or their disk fails.
#include <cppunit/extensions/HelperMacros.h>
#include <fmt/core.h>
#include <sys/resource.h>

#include <csignal>
#include <filesystem>

#include "tests/mishaps/trials.h"
#include "tests/support/made_cube.h"

namespace pca::test {
namespace {

namespace fs = std::filesystem;

struct Writing {
    Words words;  // of pca
    Words view;   // a command that shows what it has done
    bool addsRun = false;
};

const std::vector<Writing>& writings() {
    const auto pca = [](Words words) { return pcaCommand(std::move(words)).words; };
    static const std::vector<Writing> all{
        {{"runs", "runs.pca", "--rename", "4=renamed"}, pca({"runs", "runs.pca", "--format=json"})},
        {{"runs", "runs.pca", "--remove", "4"}, pca({"runs", "runs.pca", "--format=json"})},
        {{"merge", "-o", "runs.pca", "other.pca"},
         pca({"report", "runs.pca", "--run=other", "--by=line", "--format=csv"}),
         true},
        {{"import", "profile.cubex", "-o", "runs.pca"},
         pca({"report", "runs.pca", "-q", "cube", "--format=csv"}),
         true},
        {{"anc", "add", "rare.c", "--reason", "new"}, {"cat", "pca.xml"}},
        {{"export", "runs.pca", "--to", "html", "-o", "page.html"}, {"cat", "page.html"}}};
    return all;
}

// A directory with all that they need.
class Workplace : public Scratch {
public:
    Workplace() {
        static const std::map<std::string, std::string> files = [] {
            const Scratch scratch;
            const std::string runs = scratch.write("runs.pca", earlierRuns());
            outputOf(collecting({{"true"}}, runs));
            const Recording other(churning(0), exactKind().options("other"));
            return std::map<std::string, std::string>{
                {"runs.pca", readFile(runs)},
                {"other.pca", readFile(other.datafile())},
                {"profile.cubex", randomCube(1, 20, 2, 2).bytes({})},
                {"rare.c", "void rare(void) {}\n"},
                {"pca.xml", "<pca version=\"1\">\n  <exclude glob=\"old\"/>\n</pca>\n"},
                {"page.html", "the old page\n"}};
        }();
        for (const auto& [name, bytes] : files) write(name, bytes);
    }

    Command command(const Writing& writing) const { return pcaCommand(writing.words, path()); }
    Outcome view(const Writing& writing) const { return run({writing.view, path()}); }
    auto fileCount() const { return std::distance(fs::directory_iterator(path()), {}); }
};

// Of one that nothing disturbs.
class Effect {
public:
    explicit Effect(const Writing& writing) : writing_(writing) {
        const Workplace place;
        before_ = place.view(writing).output;
        fileCount_ = place.fileCount();
        const Outcome outcome = run(place.command(writing));
        assertStatus(0, outcome);
        seconds = outcome.wallSeconds;
        after_ = place.view(writing).output;
        CPPUNIT_ASSERT(before_ != after_);
    }

    // It is all there or not at all, or else is a run that says so. A second try mends it.
    void assertAllOrNothing(const Workplace& place, const Outcome& outcome) const {
        const Outcome seen = place.view(writing_);
        assertReportOrMessage(seen);
        assertEarlierRunsAreWhole(place.path("runs.pca"));
        if (outcome.signal == 0) CPPUNIT_ASSERT_EQUAL(fileCount_, place.fileCount());
        if (outcome.exitCode == 0) return CPPUNIT_ASSERT_EQUAL(after_, seen.output);
        if (seen.output != before_ && seen.output != after_) {
            CPPUNIT_ASSERT_MESSAGE(seen.describe(), writing_.addsRun);
            assertContains(seen.errors, "is partial");
        }
        if (seen.output != after_ || writing_.addsRun) outputOf(place.command(writing_));
        const Outcome mended = place.view(writing_);
        CPPUNIT_ASSERT_EQUAL(after_, mended.output);
        assertLacks(mended.errors, "is partial");
    }

    double seconds = 0;

private:
    const Writing& writing_;
    std::string before_;
    std::string after_;
    std::ptrdiff_t fileCount_ = 0;
};

}  // namespace

class WritingTest : public CppUnit::TestFixture {
    CPPUNIT_TEST_SUITE(WritingTest);
    CPPUNIT_TEST(killedAtRandom);
    CPPUNIT_TEST(onFailingDisk);
    CPPUNIT_TEST(pastLimitOnFileSize);
    CPPUNIT_TEST(toFullDevice);
    CPPUNIT_TEST(draftOfKilledNamesakeIsNoObstacle);
    CPPUNIT_TEST_SUITE_END();

    static void forEachWriting(const std::function<void(const Writing&, const Effect&)>& test) {
        static const std::vector<Effect> effects(writings().begin(), writings().end());
        for (std::size_t i = 0; i < effects.size(); ++i) {
            const Words& words = writings()[i].words;
            inTrial(words[0] + ' ' + words[2], [&] { test(writings()[i], effects[i]); });
        }
    }

    void killedAtRandom() {
        std::mt19937 random(6);
        forEachWriting([&](const Writing& writing, const Effect& effect) {
            for (int trial = 0; trial < trialCount(1, 34); ++trial) {
                const Workplace place;
                Process process(place.command(writing));
                awaitRandomMoment(random, effect.seconds);
                process.signal(SIGKILL);
                effect.assertAllOrNothing(place, process.wait());
            }
        });
    }

    void onFailingDisk() {
        forEachWriting([](const Writing& writing, const Effect& effect) {
            atEveryStep([&](const DiskFailure& failure) {
                const Workplace place;
                const Outcome outcome = run(failure.on(place.path(), place.command(writing)));
                if (!failure.struck(outcome)) return false;
                effect.assertAllOrNothing(place, outcome);
                return true;
            });
        });
    }

    // The message goes through a pipe, since the limit is on its file too.
    void pastLimitOnFileSize() {
        forEachWriting([](const Writing& writing, const Effect& effect) {
            const Workplace place;
            const Outcome outcome = run(launched(
                place.command(writing),
                {"bash", "-c", R"(set -o pipefail; prlimit --fsize=20 "$@" 2>&1 | cat)", "bash"}));
            assertStatus(1, outcome);
            assertContains(outcome.output, "ulimit -f");
            effect.assertAllOrNothing(place, outcome);
        });
    }

    void toFullDevice() {
        const Workplace place;
        for (const char* line :
             {"export runs.pca --to lcov -o /dev/full", "export runs.pca --to lcov >/dev/full",
              "report runs.pca >/dev/full", "list runs.pca --format csv >/dev/full",
              "runs runs.pca >/dev/full"}) {
            const Outcome outcome =
                run({{"sh", "-c", fmt::format("\"$0\" {}", line), pcaPath()}, place.path()});
            assertStatus(1, outcome);
            assertContains(outcome.errors, "No space left");
        }
    }

    // In a container, a command may well have the same process id each time.
    void draftOfKilledNamesakeIsNoObstacle() {
        const Workplace place;
        const Writing& writing = writings().back();
        outputOf(launched(place.command(writing),
                          {"sh", "-c", R"(echo half >page.html.new$$ && exec "$@")", "sh"}));
        assertContains(place.view(writing).output, "</html>");
    }
};

CPPUNIT_TEST_SUITE_REGISTRATION(WritingTest);

}  // namespace pca::test
