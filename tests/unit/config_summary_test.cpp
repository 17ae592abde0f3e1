// Reading what Score-P and the module systems print.
#include "collector/scorep/config_summary.h"

#include <cppunit/extensions/HelperMacros.h>

#include <random>

#include "collector/scorep/modules.h"
#include "common/base/error.h"
#include "tests/support/command.h"
#include "tests/support/scorep_stand_in.h"

namespace pca::test {

class ConfigSummaryTest : public CppUnit::TestFixture {
    CPPUNIT_TEST_SUITE(ConfigSummaryTest);
    CPPUNIT_TEST(linesMayWrapAfterAnyKey);
    CPPUNIT_TEST(usabilityFollowsTheConfigureCommand);
    CPPUNIT_TEST(moduleListsOfBothSystems);
    CPPUNIT_TEST_SUITE_END();

    void linesMayWrapAfterAnyKey() {
        std::mt19937 random(8);
        const Words breaks{" ", " \\\n    ", "\n    ", "\\\r\n\t"};
        for (int round = 0; round < 40; ++round) {
            const ScorepBuild build{"8.4-rc1", "clang", "mpich3", round % 2 == 0, round % 3 == 0};
            std::string text;
            for (const char byte : configSummaryOf(build)) {
                const bool mayBreak = byte == ' ' && (text.ends_with(':') || text.ends_with('\''));
                text += mayBreak ? breaks[random() % breaks.size()] : std::string(1, byte);
            }
            const ConfigSummary summary = parseConfigSummary(text);
            CPPUNIT_ASSERT_EQUAL(std::string("8.4-rc1 clang mpich3"),
                                 summary.version + ' ' + summary.compiler + ' ' + summary.mpi);
            CPPUNIT_ASSERT_EQUAL(build.hasPapi, summary.hasPapi);
            CPPUNIT_ASSERT_EQUAL(build.hasUnwinding, summary.hasUnwinding);
        }
        CPPUNIT_ASSERT_THROW(parseConfigSummary("Usage: scorep-info\n"), Error);
    }

    void usabilityFollowsTheConfigureCommand() {
        // Built with, chosen, and the verdict.
        const std::vector<Words> cases{{"gcc", "openmpi", "gcc", "openmpi", "usable"},
                                       {"gcc", "openmpi3", "gcc", "openmpi", "usable"},
                                       {"intel", "intel", "intel", "impi", "usable"},
                                       {"intel", "intel2", "intel", "impi", "usable"},
                                       {"intel", "intel3", "intel", "impi", "usable"},
                                       {"pgi", "mpich", "pgi", "mpich2", "usable"},
                                       {"pgi", "mpich4", "pgi", "mpich2", "usable"},
                                       {"", "openmpi", "ibm", "openmpi", "possibly usable"},
                                       {"studio", "", "studio", "impi", "possibly usable"},
                                       {"", "", "gcc", "mpich2", "possibly usable"},
                                       {"gcc", "openmpi", "", "", "possibly usable"},
                                       {"intel", "intelpoe", "intel", "impi", "not usable"},
                                       {"gcc", "openmpi", "clang", "openmpi", "not usable"},
                                       {"", "openmpi", "gcc", "mpich2", "not usable"},
                                       {"gcc", "", "intel", "", "not usable"}};
        for (const Words& row : cases) {
            const Verdict verdict = verdictOn(
                parseConfigSummary(configSummaryOf({"7.1", row[0], row[1]})), {row[2], row[3]});
            CPPUNIT_ASSERT_EQUAL_MESSAGE(row[0] + ' ' + row[1], row[4],
                                         std::string(nameOf(verdict.usability)));
            CPPUNIT_ASSERT_EQUAL(row[4] == "usable", verdict.reason.empty());
        }
    }

    void moduleListsOfBothSystems() {
        CPPUNIT_ASSERT(
            parseModuleList("/opt/my modules:\nscorep/7.1(default) <L>\nscorep/new(@)\n\n"
                            "/opt/lmod/Core:\nScore-P/\nScore-P/8.4-gompi\nscorep/7.1\n") ==
            Words({"scorep/7.1", "Score-P/8.4-gompi"}));
        CPPUNIT_ASSERT(isScorepModule("tools/Score-P/8.4") && !isScorepModule("scalasca/2.6"));
    }
};

CPPUNIT_TEST_SUITE_REGISTRATION(ConfigSummaryTest);

}  // namespace pca::test
