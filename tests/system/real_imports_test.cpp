// Files that Score-P itself wrote, against the values that other readers give for them.
#include <cppunit/extensions/HelperMacros.h>

#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <sstream>

#include "tests/support/assertions.h"
#include "tests/support/paths.h"
#include "tests/support/recording.h"
#include "tests/support/skip.h"

namespace pca::test {
namespace {

std::string realFile(const std::string& relative) {
    const char* given = std::getenv("REAL_DATA");
    const std::filesystem::path directory =
        given != nullptr && *given != '\0' ? given : "../shared/data";
    // One that is not there may be meant from the top of the checkout.
    const std::string root =
        std::filesystem::exists(directory) ? directory : sourcePath("") / directory;
    return requireFile(root + "/" + relative);
}

std::vector<Words> csvOf(const std::string& text) {
    std::vector<Words> rows;
    std::istringstream lines(text);
    for (std::string line; std::getline(lines, line);) {
        if (line.find(',') == std::string::npos) continue;
        std::istringstream fields(line.substr(0, line.find('\r')) + ',');  // the last may be empty
        rows.emplace_back();
        for (std::string field; std::getline(fields, field, ',');) rows.back().push_back(field);
    }
    return rows;
}

}  // namespace

class RealImportsTest : public CppUnit::TestFixture {
    CPPUNIT_TEST_SUITE(RealImportsTest);
    CPPUNIT_TEST(profilesHaveTheirKnownSums);
    CPPUNIT_TEST(profilesAgreeWithTheirTables);
    CPPUNIT_TEST(everyTypeOfValueOpens);
    CPPUNIT_TEST(tracesHaveTheirMessages);
    CPPUNIT_TEST(configSummariesTellWhatSuits);
    CPPUNIT_TEST_SUITE_END();

    Scratch scratch_;
    const std::string datafile_ = scratch_.path("a.pca");

    std::string take(const std::string& relative) const {
        const Outcome outcome =
            run({.words = {pcaPath(), "import", realFile(relative), "-o", datafile_}});
        assertStatus(0, outcome);
        return outcome.errors;
    }
    double total(const std::string& metric) const {
        return Report(datafile_, {"--metric", metric}).total();
    }

    void profilesHaveTheirKnownSums() {
        take("cubex/call_tree_test");
        assertNear("root", 74.05, 0.005, total("time"));
        for (const auto& [name, time] :
             std::map<std::string, double>{{"a", 60}, {"b", 12}, {"c", 1.8}, {"d", 0.24}})
            assertNear(name, time, 0.01, Report(datafile_).inclusive({{"routine", name}}));

        take("cubex/kripke.p8.d2.g32.r1");
        assertNear("time", 148.63150991125, 1e-9, total("time"));
        assertNear("own time", 0.04935189, 1e-8,
                   Report(datafile_).value({{"routine", "PARALLEL"}}));
        CPPUNIT_ASSERT_EQUAL(401106.0, total("visits"));
        CPPUNIT_ASSERT_EQUAL(std::size_t{8}, Report(datafile_, {"--by", "rank"}).rows().size());

        take("cubex/bt-mz_sum.p2.r1");
        assertNear("time", 400.5323903394834, 1e-9, total("time"));
        CPPUNIT_ASSERT_EQUAL(2565089.0, total("visits"));
    }

    // The tables number nodes, which a report does not, so each rank's amounts are compared in
    // order of size.
    void assertAgrees(const std::vector<Words>& table, const std::string& key) const {
        for (std::size_t column = 2; column < table[0].size(); ++column) {
            std::map<std::string, std::vector<double>> expected;
            for (std::size_t row = 1; row < table.size(); ++row) {
                const double value = std::stod(table[row][column]);
                if (value != 0) expected[table[row][1]].push_back(value);
            }
            for (auto& [rank, values] : expected) {
                const std::vector<Words> tree = csvOf(
                    outputOf({.words = {pcaPath(), "tree", datafile_, "--metric", table[0][column],
                                        "--where", "rank=" + rank, "--format", "csv"}}));
                // Names can have commas, so columns count from the right.
                const std::size_t fromEnd = tree[0].end() - std::ranges::find(tree[0], key);
                std::vector<double> found;
                for (std::size_t row = 1; row < tree.size(); ++row) {
                    const double value = std::stod(tree[row].at(tree[row].size() - fromEnd));
                    if (value != 0) found.push_back(value);
                }
                std::ranges::sort(values);
                std::ranges::sort(found);
                // Cube's minimum is 0 above a callee that the rank never came to. Ours is the least
                // of the visits that there were.
                if (key == "inclusive" && table[0][column] == "min_time") {
                    for (const double value : values) {
                        CPPUNIT_ASSERT(std::ranges::any_of(found, [&](double each) {
                            return std::abs(each - value) < 1e-3 * value + 1e-9;
                        }));
                    }
                    continue;
                }
                CPPUNIT_ASSERT_EQUAL_MESSAGE(table[0][column], values.size(), found.size());
                for (std::size_t i = 0; i < values.size(); ++i)
                    assertNear(table[0][column], values[i], 1e-5 * values[i] + 1e-6, found[i]);
            }
        }
    }

    void profilesAgreeWithTheirTables() {
        for (const std::string folder : {"cubex/call_tree_test", "cubex/time.p4.n2000.x1.r0"}) {
            take(folder);
            assertAgrees(csvOf(readFile(realFile(folder + "/excl.csv"))), "value");
            assertAgrees(csvOf(readFile(realFile(folder + "/incl.csv"))), "inclusive");
        }
    }

    void everyTypeOfValueOpens() {
        const std::string warnings = take("cubex/test_only_files");
        assertContains(warnings, "HISTOGRAM");
        assertContains(warnings, "SCALE_FUNC");
        for (const char* metric : {"INT8", "INT16", "INT32", "INT64"})
            assertNear(metric, 1 + 2 + 3 + 4, 1e-9, total(metric));
        assertNear("least", 1.1, 1e-9, total("MINDOUBLE"));
    }

    void tracesHaveTheirMessages() {
        for (const std::string folder : {"otf2/ping-pong-otf2", "otf2/ping-pong-otf2-papi"}) {
            const std::string summary = take(folder);
            assertContains(summary,
                           folder.ends_with("papi") ? "84 counter readings" : "2 processes");
            for (const auto& [metric, each] : {std::pair("messages", 8.0), {"bytes", 4177920.0}}) {
                const Report report(datafile_, {"-q", "messages", "--metric", metric, "--by",
                                                "send-rank,receive-rank"});
                CPPUNIT_ASSERT_EQUAL(each,
                                     report.value({{"send-rank", "0"}, {"receive-rank", "1"}}));
                CPPUNIT_ASSERT_EQUAL(each,
                                     report.value({{"send-rank", "1"}, {"receive-rank", "0"}}));
            }
        }
    }

    void configSummariesTellWhatSuits() {
        for (const auto& [version, usable] :
             {std::pair<std::string, std::string>{"7.1", "usable"}, {"8.4", "possibly usable"}}) {
            scratch_.write("summary", readFile(realFile("config-summary/scorep-" + version +
                                                        "-gcc-openmpi.txt")));
            scratch_.writeScript("bin/scorep-info", "#!/bin/sh\ncat \"${0%/*}/../summary\"\n");
            const auto facts = [&](const std::string& mpi) {
                const Json found = Json::parse(outputOf(
                    {{pcaPath(), "scorep", "list", "--prefix", scratch_.path(), "--compiler", "gcc",
                      "--mpi", mpi, "--format", "json"}}))["installations"]
                                       .items()
                                       .at(0);
                return found["version"].text() + ' ' + found["papi"].text() + ' ' +
                       found["unwinding"].text() + ' ' + found["usable"].text();
            };
            CPPUNIT_ASSERT_EQUAL(version + " false true " + usable, facts("openmpi"));
            CPPUNIT_ASSERT_EQUAL(version + " false true not usable", facts("mpich2"));
        }
    }
};

CPPUNIT_TEST_SUITE_REGISTRATION(RealImportsTest);

}  // namespace pca::test
