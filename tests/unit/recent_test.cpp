// What the windows remember between sessions.
#include <cppunit/extensions/HelperMacros.h>

#include <cstdlib>
#include <filesystem>
#include <random>

#include "common/settings/measurement.h"
#include "common/settings/recent_datafiles.h"
#include "tests/support/command.h"
#include "tests/support/paths.h"
#include "tests/support/scratch.h"

namespace pca::test {

class RecentTest : public CppUnit::TestFixture {
    CPPUNIT_TEST_SUITE(RecentTest);
    CPPUNIT_TEST(filesOfVersionOneKeepOpening);
    CPPUNIT_TEST(anyBytesComeBackAndTheOldestMakeRoom);
    CPPUNIT_TEST(unreadableFileCostsNoOtherAndIsLeftAlone);
    CPPUNIT_TEST(datafilesAreListedLatestFirst);
    CPPUNIT_TEST(nothingIsKeptWhereOthersCouldWrite);
    CPPUNIT_TEST_SUITE_END();

public:
    void setUp() override {
        runnersState_ = std::getenv("XDG_STATE_HOME");
        std::filesystem::create_directory(state_.path("state"));
        setenv("XDG_STATE_HOME", state_.path("state").c_str(), 1);
    }
    void tearDown() override { setenv("XDG_STATE_HOME", runnersState_.c_str(), 1); }

private:
    void filesOfVersionOneKeepOpening() {
        const std::string golden = sourcePath("tests/golden/measurement-v1.xml");
        const Measurement expected{{"./solver", "-n 5 '<a & b>' 100%", "/home/user/größe",
                                    "OMP_NUM_THREADS=4", "input.dat", "solver.pca"},
                                   {"line-counts", {"calls", "io"}},
                                   {"before",
                                    "at -O2",
                                    "20",
                                    "500",
                                    {"elements", {"relax", "grid.c:10-20"}},
                                    {"routines", {"parse*"}},
                                    {"/usr/lib/libgrid.so"},
                                    {"solving=solve"},
                                    "0.5",
                                    "30",
                                    true,
                                    true,
                                    true}};
        CPPUNIT_ASSERT(readMeasurement(golden) == expected);
        CPPUNIT_ASSERT_EQUAL(readFile(golden), measurementText(expected));

        recentDatafiles();  // makes the directory
        state_.write("state/pca/datafiles.xml",
                     readFile(sourcePath("tests/golden/datafiles-v1.xml")));
        CPPUNIT_ASSERT(recentDatafiles() == Words({"/etc/passwd", "/bin/sh"}));
    }

    void anyBytesComeBackAndTheOldestMakeRoom() {
        std::mt19937 random(5);
        std::vector<Measurement> all(33);
        for (Measurement& measurement : all) {
            std::string bytes(40, ' ');
            for (char& byte : bytes) byte = static_cast<char>(1 + random() % 255);
            measurement.application.arguments = ' ' + bytes + "%41\r\n";
            CPPUNIT_ASSERT(noteRecentMeasurement(measurement));
        }
        noteRecentMeasurement(all[10]);
        const std::vector<RecentMeasurement> recent = recentMeasurements();
        CPPUNIT_ASSERT_EQUAL(std::size_t{30}, recent.size());
        CPPUNIT_ASSERT(recent[0].measurement == all[10]);
        CPPUNIT_ASSERT(recent[1].measurement == all[32]);
        CPPUNIT_ASSERT(recent[29].measurement == all[3]);
        using std::filesystem::perms;
        for (const std::string& path : {recent[0].path, state_.path("state/pca")}) {
            CPPUNIT_ASSERT((std::filesystem::status(path).permissions() & ~perms::owner_all) ==
                           perms::none);
        }
    }

    void unreadableFileCostsNoOtherAndIsLeftAlone() {
        noteRecentMeasurement({{"first"}});
        const std::string later =
            state_.write("state/pca/measurement-a.xml", "<measurement version='2'/>");
        state_.write("state/pca/measurement-b.xml", "<measurement version='1'><prog");
        noteRecentMeasurement({{"second"}});
        CPPUNIT_ASSERT_EQUAL(std::size_t{2}, recentMeasurements().size());
        CPPUNIT_ASSERT(std::filesystem::exists(later));
    }

    void datafilesAreListedLatestFirst() {
        const auto made = [&](const std::string& name) -> std::string {
            return std::filesystem::canonical(state_.write(name, ""));
        };
        const Words files{made("a.pca"), made("b\xe9 <.pca")};
        for (const std::string& path :
             {files[0], files[1], state_.path("absent.pca"), state_.path("./a.pca")}) {
            noteRecentDatafile(path);
        }
        CPPUNIT_ASSERT(recentDatafiles() == files);
    }

    void nothingIsKeptWhereOthersCouldWrite() {
        std::filesystem::create_directory(state_.path("state/pca"));
        std::filesystem::permissions(state_.path("state/pca"), std::filesystem::perms::all);
        CPPUNIT_ASSERT(!noteRecentMeasurement({{"secret"}}));
        CPPUNIT_ASSERT(recentMeasurements().empty());
        CPPUNIT_ASSERT(std::filesystem::is_empty(state_.path("state/pca")));
    }

    std::string runnersState_;
    Scratch state_;
};

CPPUNIT_TEST_SUITE_REGISTRATION(RecentTest);

}  // namespace pca::test
