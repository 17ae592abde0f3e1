// On a real program, counts and coverage are what callgrind and gcov say.
#include <cppunit/extensions/HelperMacros.h>

#include <filesystem>
#include <sstream>

#include "tests/support/assertions.h"
#include "tests/support/paths.h"
#include "tests/support/skip.h"
#include "tests/system/count_checks.h"
#include "tests/system/truth.h"

namespace pca::test {

class PeersTest : public CppUnit::TestFixture {
    CPPUNIT_TEST_SUITE(PeersTest);
    CPPUNIT_TEST(routineCountsAreCallgrinds);
    CPPUNIT_TEST(coveredLinesAreGcovs);
    CPPUNIT_TEST_SUITE_END();

    static Command duktape(const std::string& build) {
        return {.words = {requireFile(testProgram(build)),
                          sourcePath("tests/programs/languages/steady.js"), "steadily"}};
    }

    // A clone's calls are its original's. A part that was split off is reached from its routine.
    std::map<std::string, double> callgrindsCounts(const Command& program) const {
        outputOf(launched(program,
                          {requireTool("valgrind"), "--tool=callgrind", "--compress-strings=no",
                           "--separate-recs=1", "--callgrind-out-file=" + scratch_.path("calls")}));
        std::map<std::string, double> counts;
        std::istringstream lines(readFile(scratch_.path("calls")));
        std::string callee;
        for (std::string line; std::getline(lines, line);) {
            const std::string value = line.substr(line.find('=') + 1);
            if (line.starts_with("cfn=")) callee = value;
            const bool isPart =
                callee.find(".part") != std::string::npos || callee.ends_with(".cold");
            if (line.starts_with("calls=") && callee.starts_with("duk_") && !isPart) {
                counts[callee.substr(0, callee.find('.'))] += std::stod(value);
            }
        }
        return counts;
    }

    void routineCountsAreCallgrinds() {
        for (const char* build : {"duktape-O0", "duktape"}) {
            const std::map<std::string, double> expected = callgrindsCounts(duktape(build));
            CPPUNIT_ASSERT(expected.size() > 200);
            for (const Words& options :
                 {Words{"-q", "counts"}, {"-q", "counts", "--range", "routines"}}) {
                std::map<std::string, double> counts;
                for (const Json& row : Recording(duktape(build), options).report().rows()) {
                    if (row["routine"].text().starts_with("duk_"))
                        counts[row["routine"].text()] += row["value"].number();
                }
                for (const auto& [routine, count] : expected) counts[routine] -= count;
                std::string differences;
                for (const auto& [routine, excess] : counts) {
                    if (excess != 0) differences += routine + " " + std::to_string(excess) + "\n";
                }
                CPPUNIT_ASSERT_EQUAL_MESSAGE(build, std::string(), differences);
            }
        }
    }

    std::map<int, double> gcovsCounts() const {
        Command counting = duktape("duktape-gcov");
        counting.environment = {{"GCOV_PREFIX", scratch_.path()}, {"GCOV_PREFIX_STRIP", "99"}};
        outputOf(counting);
        const std::string notes = "duktape-gcov-duktape.gcno";
        std::filesystem::copy_file(testProgram(notes), scratch_.path(notes));
        const Json all = Json::parse(
            outputOf({.words = {requireTool("gcov"), "--json-format", "--stdout", notes},
                      .directory = scratch_.path()}));
        std::map<int, double> counts;
        for (const Json& file : all["files"].items()) {
            if (!file["file"].text().ends_with("duktape.c")) continue;
            for (const Json& line : file["lines"].items()) {
                counts[static_cast<int>(line["line_number"].number())] += line["count"].number();
            }
        }
        return counts;
    }

    void coveredLinesAreGcovs() {
        const std::map<int, double> expected = gcovsCounts();
        CPPUNIT_ASSERT(expected.size() > 10'000);
        const Recording recording(duktape("duktape-O0"), {"-q", "coverage"});
        const std::map<int, double> points =
            valuesByLine(recording.datafile(), "duktape.c", {"--metric", "points"});
        std::map<int, double> covered =
            valuesByLine(recording.datafile(), "duktape.c", {"--metric", "covered"});

        double known = 0;
        double agreed = 0;
        for (const auto& [line, count] : expected) {
            if (!points.contains(line)) continue;
            ++known;
            if ((count > 0) == (covered[line] > 0)) ++agreed;
        }
        assertBetween("the share of gcov's lines that are points", 0.95, 1,
                      known / static_cast<double>(expected.size()));
        assertBetween("the share of those that agree", 0.995, 1, agreed / known);
    }

    Scratch scratch_;
};

CPPUNIT_TEST_SUITE_REGISTRATION(PeersTest);

}  // namespace pca::test
