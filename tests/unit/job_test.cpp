// A job's status, its script and its file, without Slurm.
#include <cppunit/extensions/HelperMacros.h>

#include <random>

#include "collector/jobs/job_status.h"
#include "common/base/error.h"
#include "tests/support/assertions.h"
#include "tests/support/paths.h"
#include "tests/support/scratch.h"

namespace pca::test {
namespace {

void assertState(const std::string& expected, const JobEvidence& evidence,
                 Where where = Where::current()) {
    const JobState state = stateFrom(evidence);
    assertContains(std::string(nameOf(state.status)) + (state.isFinal ? "! " : "? ") + state.reason,
                   expected, where);
}

JobEvidence endedWith(const std::string& errors) {
    return {.outcome = {"7", "", 143, true, errors}};
}

}  // namespace

class JobTest : public CppUnit::TestFixture {
    CPPUNIT_TEST_SUITE(JobTest);
    CPPUNIT_TEST(everyStateOfSlurmHasAStatus);
    CPPUNIT_TEST(forgottenJobSpeaksForItself);
    CPPUNIT_TEST(anotherJobWithTheSameIdIsPassedOver);
    CPPUNIT_TEST(scriptPassesAnyBytesAndRecordsTheEnd);
    CPPUNIT_TEST(launcherIsToldTheRanksOnce);
    CPPUNIT_TEST(timeLimitsAreThoseOfSbatch);
    CPPUNIT_TEST(fileOfVersionOneKeepsOpening);
    CPPUNIT_TEST_SUITE_END();

    // The list is that of squeue(1).
    void everyStateOfSlurmHasAStatus() {
        const std::map<std::string, Words> states{
            {"PENDING?",
             {"PENDING", "CONFIGURING", "RESV_DEL_HOLD", "REQUEUE_FED", "REQUEUE_HOLD", "REQUEUED",
              "SPECIAL_EXIT", "POWER_UP_NODE"}},
            {"RUNNING?",
             {"RUNNING", "COMPLETING", "RESIZING", "SIGNALING", "STAGE_OUT", "STOPPED",
              "SUSPENDED"}},
            {"COMPLETED!", {"COMPLETED"}},
            {"FAILED!",
             {"BOOT_FAIL", "CANCELLED", "DEADLINE", "FAILED", "NODE_FAIL", "OUT_OF_MEMORY",
              "PREEMPTED", "TIMEOUT", "LAUNCH_FAILED", "RECONFIG_FAIL"}},
            {"STATUS NOT AVAILABLE?", {"REVOKED", "YET_TO_BE_INVENTED"}}};
        for (const auto& [status, names] : states) {
            for (const std::string& name : names) {
                assertState(status, {.record = SlurmRecord{"7", name}, .outcome = {"7", "", 1}});
            }
        }
        assertState("PENDING? waiting for free nodes", {SlurmRecord{"7", "PENDING", "Resources"}});
        assertState("PENDING? QOSMaxJobsPerUserLimit",
                    {SlurmRecord{"7", "PENDING", "QOSMaxJobsPerUserLimit"}});
        assertState("FAILED? it could not start", {SlurmRecord{"7", "FAILED"}});
    }

    void forgottenJobSpeaksForItself() {
        assertState("COMPLETED!", {.whySlurmIsSilent = "down", .outcome = {"7", "", 0}});
        assertState("FAILED! exit status 139 (Segmentation fault)", {.outcome = {"7", "", 139}});
        assertState("FAILED? exit status 3", {.whySlurmIsSilent = "down", .outcome = {"7", "", 3}});
        assertState("FAILED! ended by SIGTERM", {.outcome = {"7", "", 0, true}});
        assertState("FAILED! cancelled", {.wasCancelled = true});
        assertState("NOT AVAILABLE? down", {.whySlurmIsSilent = "down", .outcome = {"7"}});
        assertState("recorded no end", {.outcome = {"7"}});

        const std::string cancelled =
            "slurmstepd: error: *** JOB 7 ON n1 CANCELLED AT 2027-01-02T09:00:00";
        assertState("FAILED! cancelled", endedWith(cancelled + " ***\n"));
        assertState("FAILED! time limit",
                    endedWith("done\n" + cancelled + " DUE TO TIME LIMIT ***\n"));
        assertState("FAILED! out of memory",
                    endedWith("slurmstepd: error: Detected 1 oom-kill event(s) in StepId=7.0.\n" +
                              cancelled));
        assertState(
            "FAILED! exit status 1",
            {.outcome = {
                 "7", "", 1, false,
                 "DUE TO TIME LIMIT\nslurmstepd: error: *** STEP 7.0 ON n1 CANCELLED AT 9 ***"}});
    }

    void anotherJobWithTheSameIdIsPassedOver() {
        const Job job{.key = "abc123", .id = "7", .submitted = 5000};
        CPPUNIT_ASSERT(!findQueued({{"7", "RUNNING", "", "/home/u/job-def456.sh"}}, job));
        CPPUNIT_ASSERT(findQueued({{"7", "RUNNING", "", "/home/u/job-abc123.sh"}}, job));
        const auto found = findAccounted({{"7", "COMPLETED", "", "100"},
                                          {"8", "FAILED", "", "5000"},
                                          {"7", "TIMEOUT", "", "5002"}},
                                         job);
        CPPUNIT_ASSERT_EQUAL(std::string("TIMEOUT"), found.value_or(SlurmRecord{}).state);
    }

    void scriptPassesAnyBytesAndRecordsTheEnd() {
        std::mt19937 random(8);
        const Scratch scratch;
        const std::string pca =
            scratch.writeScript("a 'b'/p$a", "#!/bin/sh\nprintf '%s\\0' \"$V\" \"$@\"\nexit 3\n");
        for (const char* launcher : {"", "env A=$SLURM_JOB_ID", "A=1 env"}) {
            Job job{.key = "1",
                    .request = {{"collect"},
                                {"", "\r\n#SBATCH -N2"},
                                scratch.path("a 'b'"),
                                scratch.path("x.pca")}};
            job.request.resources.launcher = launcher;
            for (int count = 0; count < 50; ++count) {
                std::string& word = job.request.program.emplace_back(random() % 9, ' ');
                for (char& byte : word)
                    byte = static_cast<char>(1 + random() % (count % 2 ? 255 : 64));
            }
            job.request.environment = {"V=" + job.request.program.back()};
            std::string expected = job.request.program.back() + '\0';
            for (const Words& words :
                 {Words{"collect", "--name=job-7", "--"}, job.request.program}) {
                for (const std::string& word : words) expected += word + '\0';
            }
            const Outcome ran = run({.words = {scratch.writeScript("job", scriptOf(job, pca))},
                                     .environment = {{"SLURM_JOB_ID", "7"}}});
            assertStatus(3, ran);
            CPPUNIT_ASSERT_EQUAL(expected, ran.output);
            assertState("FAILED! exit status 3", {.outcome = outcomeOf(job)});
        }
        Job job{.key = "2", .request = {{"collect"}, {"app"}, "/", scratch.path("x.pca")}};
        job.request.resources.launcher = "srun 'unclosed";
        run({{scratch.writeScript("job", scriptOf(job, pca))}});
        assertState("FAILED! exit status 2", {.outcome = outcomeOf(job)});
    }

    void launcherIsToldTheRanksOnce() {
        const auto expect = [](const std::string& expected, const Resources& resources,
                               bool inJob) {
            CPPUNIT_ASSERT_EQUAL(expected, launcherOf(resources, inJob));
        };
        expect("", {}, false);
        expect("srun", {}, true);
        expect("mpirun -n 4", {.ranks = "4"}, false);
        expect("/bin/mpirun.mpich -n 4 -iface lo",
               {.ranks = "4", .launcher = "/bin/mpirun.mpich -iface lo"}, true);
        for (const char* own : {"mpirun -np 2", "srun -n2", "srun --ntasks=2", "aprun", ""}) {
            expect(own, {.ranks = "4", .launcher = own}, true);
        }
    }

    void timeLimitsAreThoseOfSbatch() {
        for (const std::string good : {"0", "5", "5:30", "1:00:00", "2-12", "2-12:30", "2-12:30:15",
                                       "UNLIMITED", "infinite"}) {
            CPPUNIT_ASSERT_EQUAL(good, checkedTimeLimit(good));
        }
        for (const std::string bad : {"", "5m", "-1", "1-", "1:", "1:2:3:4", "1-2-3", "1.5"}) {
            CPPUNIT_ASSERT_THROW_MESSAGE(bad, checkedTimeLimit(bad), UsageError);
        }
    }

    void fileOfVersionOneKeepsOpening() {
        const Job expected{"18f6b1c2d3e4f500001234",
                           "4711",
                           "north",
                           1798880000,
                           {{"collect", "--query=mpi"},
                            {"./solver", "", "a < $b\n"},
                            "/home/user/größe",
                            "/scratch/solver.pca",
                            "input.dat",
                            {"MODE=fast"},
                            {"2", "8", "4", "1:30:00", "", {"--partition=debug"}}},
                           "/scratch/slurm-4711.out",
                           true,
                           {JobStatus::failed, "cancelled", true}};
        const std::string golden = sourcePath("tests/golden/job-v1.xml");
        CPPUNIT_ASSERT(readJob(golden) == expected);
        CPPUNIT_ASSERT_EQUAL(readFile(golden), jobText(expected));
    }
};

CPPUNIT_TEST_SUITE_REGISTRATION(JobTest);

}  // namespace pca::test
