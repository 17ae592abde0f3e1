// `pca submit` and `pca jobs`, on a real Slurm.
#include <cppunit/extensions/HelperMacros.h>

#include <filesystem>
#include <set>

#include "tests/support/assertions.h"
#include "tests/support/paths.h"
#include "tests/support/recording.h"
#include "tests/support/slurm_cluster.h"

namespace pca::test {
namespace {

namespace fs = std::filesystem;

constexpr const char* untilTold = "touch started; until test -e go; do sleep 0.05; done";

void assertJob(const std::string& status, const std::string& reason, const Json& job,
               Where where = Where::current()) {
    assertContains(job["status"].text() + ": " + job["reason"].text(), status + ": " + reason,
                   where);
}

}  // namespace

class JobsTest : public CppUnit::TestFixture {
    CPPUNIT_TEST_SUITE(JobsTest);
    CPPUNIT_TEST(jobWaitsRunsAndCompletes);
    CPPUNIT_TEST(twoRanksGiveOneRunAndGetTheirArguments);
    CPPUNIT_TEST(failedJobCanBeSubmittedAgainAndForgotten);
    CPPUNIT_TEST(cancelledJobKeepsItsRun);
    CPPUNIT_TEST(outcomeOutlastsSlurmsMemory);
    CPPUNIT_TEST(accountsTellOfTheLastAttempt);
    CPPUNIT_TEST(oddWaysOfSubmittingAreFollowed);
    CPPUNIT_TEST(refusalsLeaveNoJob);
    CPPUNIT_TEST(withoutSlurmEachCommandSaysSo);
    CPPUNIT_TEST_SUITE_END();

    void awaitFile(const std::string& name) const {
        eventually(name + " exists", [&] { return fs::exists(user_->directory().path(name)); });
    }

    Outcome pca(const Words& words, Slurm slurm = Slurm::up) const {
        return run(user_->pca(words, slurm));
    }

    void jobWaitsRunsAndCompletes() {
        const std::string id =
            user_->submit({"--sbatch", "--hold", "--sbatch", "-o log.%j", "--time", "5", "-q",
                           "cpu", "-o", "a.pca", "sh", "-c", untilTold});
        assertJob("PENDING", "held by you", user_->job(id));
        assertContains(pca({"jobs", "resubmit", id}).errors, "still PENDING");
        releaseJob(id);
        awaitFile("started");
        Command filtered = user_->pca({"jobs"});
        filtered.environment["SQUEUE_NAMES"] = "another";
        assertContains(outputOf(filtered), "RUNNING");
        user_->directory().write("go", "");
        const Json job = user_->await(id, "COMPLETED");
        CPPUNIT_ASSERT_EQUAL(user_->directory().path("a.pca"), job["datafile"].text());
        CPPUNIT_ASSERT_EQUAL(user_->directory().path("log." + id), job["output"].text());
        const Json collected = runsOf(job["datafile"].text()).at(0);
        CPPUNIT_ASSERT_EQUAL("job-" + id + " complete [\"cpu\"]",
                             collected["name"].text() + ' ' + collected["state"].text() + ' ' +
                                 collected["queries"].text());
        assertContains(pca({"jobs", "cancel", id}).errors, "ended already");
        for (const auto& entry : fs::directory_iterator(user_->directory().path())) {
            assertLacks(entry.path().filename(), ".pca-job");
        }
    }

    void twoRanksGiveOneRunAndGetTheirArguments() {
        const Words arguments{"a b", "it's", "\"q\"", "$HOME", "`id`", "two\nlines\r\n",
                              "",    "*",    "\\",    "%j",    "-n",   "\xe9"};
        user_->directory().write("in put", "typed");
        user_->directory().writeScript("my app",
                                       "#!/bin/sh\nprintf '[%s]' \"$OMP_NUM_THREADS\" \"$MODE\" "
                                       "\"$(cat)\" \"$@\" >rank$SLURM_PROCID\n"
                                       "i=0; while test $i -lt 30000; do i=$((i+1)); done\n");
        Words words{"--ranks",     "2",       "--threads", "3",       "--env",
                    "MODE=$a 'b'", "--input", "in put",    "--name",  "two $ranks",
                    "--interval",  "1",       "--",        "./my app"};
        std::string expected = "[3][$a 'b'][typed]";
        for (const std::string& argument : arguments) {
            words.push_back(argument);
            expected += '[' + argument + ']';
        }
        const std::string datafile =
            user_->await(user_->submit(words), "COMPLETED")["datafile"].text();
        CPPUNIT_ASSERT_EQUAL(expected, readFile(user_->directory().path("rank0")));
        CPPUNIT_ASSERT_EQUAL(expected, readFile(user_->directory().path("rank1")));
        const std::vector<Json> runs = runsOf(datafile);
        CPPUNIT_ASSERT_EQUAL(std::size_t{1}, runs.size());
        CPPUNIT_ASSERT_EQUAL(std::string("two $ranks complete"),
                             runs[0]["name"].text() + ' ' + runs[0]["state"].text());
        std::set<std::string> ranks;
        for (const Json& row : Report(datafile, {"-q", "elapsed", "--by", "rank"}).rows())
            ranks.insert(row["rank"].text());
        CPPUNIT_ASSERT(ranks == std::set<std::string>({"0", "1"}));
    }

    void failedJobCanBeSubmittedAgainAndForgotten() {
        const std::string id =
            user_->submit({"sh", "-c", "test -e mended || { echo broken; exit 3; }"});
        const Json failed = user_->await(id, "FAILED");
        assertJob("FAILED", "exit status 3", failed);
        assertContains(readFile(failed["output"].text()), "broken");
        assertContains(pca({"jobs"}).output, "its output is in slurm-" + id + ".out");

        user_->directory().write("mended", "");
        Command elsewhere = user_->pca({"jobs", "resubmit", id});
        elsewhere.directory = "/";
        const std::string again = std::to_string(std::stol(outputOf(elsewhere)));
        user_->await(again, "COMPLETED");
        assertStatus(0, pca({"jobs", "forget", id, again}, Slurm::absent));
        CPPUNIT_ASSERT(user_->jobs().empty());
        CPPUNIT_ASSERT_EQUAL(std::size_t{2}, runsOf(failed["datafile"].text()).size());
        CPPUNIT_ASSERT(fs::exists(failed["output"].text()));
        assertStatus(1, pca({"jobs", "forget", id}));
    }

    void cancelledJobKeepsItsRun() {
        const std::string held = user_->submit({"--sbatch=--hold", "true"});
        const std::string id = user_->submit({"sh", "-c", untilTold});
        awaitFile("started");
        assertStatus(0, pca({"jobs", "cancel", held, id}));
        assertJob("FAILED", "cancelled", user_->await(held, "FAILED"));
        const Json job = user_->await(id, "FAILED");
        assertJob("FAILED", "cancelled", job);
        CPPUNIT_ASSERT_EQUAL(std::size_t{1}, runsOf(job["datafile"].text()).size());
    }

    // Nobody looks at these jobs while Slurm still knows them.
    void outcomeOutlastsSlurmsMemory() {
        const std::string good = user_->submit({"true"});
        const std::string bad = user_->submit({"--launcher", "", "false"});
        const std::string ended = user_->submit({"sh", "-c", untilTold});
        const std::string held = user_->submit({"--sbatch=--hold", "true"});
        awaitFile("started");
        outputOf(
            {.words = {"env", "scancel", ended}, .environment = {{"PATH", pathWith(Slurm::up)}}});
        for (const std::string& id : {good, bad, ended}) awaitEndInSlurm(id);

        assertJob("COMPLETED", "", user_->job(good, Slurm::absent));
        assertJob("FAILED", "exit status 1", user_->job(bad, Slurm::forgetful));
        assertJob("FAILED", "cancelled", user_->job(ended, Slurm::forgetful));
        assertJob("STATUS NOT AVAILABLE", "Slurm does not know",
                  user_->job(held, Slurm::forgetful));
        assertJob("STATUS NOT AVAILABLE", "Slurm is not available",
                  user_->job(held, Slurm::absent));
        assertContains(user_->job(held, Slurm::down)["reason"].text(), "Unable to contact");
        assertStatus(1, pca({"jobs", "cancel", held}, Slurm::forgetful));
        assertJob("PENDING", "held", user_->job(held));

        Command accounted = user_->pca({"jobs"}, Slurm::forgetful);
        user_->directory().writeScript(
            "bin/sacct", "#!/bin/sh\necho \"" + held + "|CANCELLED by 0|0:0|$(date +%s)\"\n");
        accounted.environment["PATH"].insert(0, user_->directory().path("bin:"));
        outputOf(accounted);
        assertJob("FAILED", "cancelled", user_->job(held, Slurm::absent));
    }

    // The stand-in prints the fields that it is asked for, as sacct(1) describes them.
    void accountsTellOfTheLastAttempt() {
        user_->directory().writeScript("bin/sacct", R"(#!/bin/bash
for word; do [[ $word == --format=* ]] && fields=${word#*=}; done
while read -r Submit End State; do
    JobID=$ID+0 JobIDRaw=$ID Submit=$((EPOCHSECONDS + Submit)) line=
    [[ $End == Unknown ]] || End=$((EPOCHSECONDS + End))
    for field in ${fields//,/ }; do line+=${!field}'|'; done
    echo "${line%|}"
done <<<"$RECORDS"
)");
        const std::vector<Words> cases{
            {"0 5000 NODE_FAIL\n5001 9000 REQUEUED\n9000 9900 TIMEOUT", "FAILED", "time limit"},
            {"3000 4000 COMPLETED\n0 3000 PREEMPTED", "COMPLETED", ""},
            {"0 2000 RESIZING\n2000 2500 CANCELLED by 1000", "FAILED", "cancelled"},
            {"-9000 -8000 COMPLETED\n0 700 NODE_FAIL\n9000 9100 COMPLETED", "FAILED", "a node"},
            {"0 Unknown RUNNING", "STATUS NOT AVAILABLE", "Slurm does not know"}};
        for (const Words& one : cases) {
            const std::string id = user_->submit({"--sbatch=--hold", "true"});
            Command asking = user_->pca({"jobs", "--format", "json"}, Slurm::forgetful);
            asking.environment["PATH"].insert(0, user_->directory().path("bin:"));
            asking.environment.insert({{"ID", id}, {"RECORDS", one[0]}});
            assertJob(one[1], one[2], Json::parse(outputOf(asking))["jobs"].items().back());
        }
    }

    // Quietly, with defaults that would make an array and wait for it, and into a log that tells of
    // another job's end. Then from a directory whose name looks like a pattern of sbatch's.
    void oddWaysOfSubmittingAreFollowed() {
        const std::string log = user_->directory().write(
            "log", "slurmstepd: error: *** JOB 1 ON n CANCELLED AT 9 DUE TO TIME LIMIT ***\n");
        Command odd = user_->pca({"submit", "--sbatch=--quiet", "--sbatch=--open-mode=append",
                                  "--sbatch=--output=log", "--launcher=", "false"});
        odd.environment.insert({{"SBATCH_ARRAY_INX", "1-2"}, {"SBATCH_WAIT", "1"}});
        const Json job = user_->await(std::to_string(std::stol(outputOf(odd))), "FAILED");
        assertJob("FAILED", "exit status 1", job);
        CPPUNIT_ASSERT_EQUAL(log, job["output"].text());
        CPPUNIT_ASSERT_EQUAL(std::size_t{1}, runsOf(job["datafile"].text()).size());

        Command patterned = user_->pca({"submit", "--launcher=", "true"});
        patterned.directory = fs::path(user_->directory().write("100%j\\/x", "")).parent_path();
        const std::string id = std::to_string(std::stol(outputOf(patterned)));
        CPPUNIT_ASSERT_EQUAL(patterned.directory + "/slurm-" + id + ".out",
                             user_->await(id, "COMPLETED")["output"].text());

        Command elsewhere = user_->pca({"jobs"});
        elsewhere.environment["SLURM_CLUSTERS"] = "another";
        user_->submit({"--sbatch=--hold", "true"});
        assertContains(outputOf(elsewhere), "held by you");
    }

    void refusalsLeaveNoJob() {
        const auto refuses = [&](int status, const std::string& message, Words words) {
            words.insert(words.begin(), "submit");
            const Outcome outcome = pca(words);
            assertStatus(status, outcome);
            assertContains(outcome.errors, message);
        };
        refuses(1, "nvalid partition", {"--sbatch", "--partition=none", "true"});
        refuses(1, "the datafile's directory", {"-o", "none/a.pca", "true"});
        refuses(1, "the input file", {"--input", "none", "true"});
        refuses(2, "--ranks: '0'", {"--ranks", "0", "true"});
        refuses(2, "job array", {"--sbatch", "--array=1-3", "true"});
        refuses(2, "job array", {"--sbatch", "--arr 1-3", "true"});
        refuses(2, "NAME=VALUE", {"--env", "a-b=c", "true"});
        refuses(2, "would distort", {"-q", "cpu,counts", "true"});
        refuses(2, "program is missing", {"--ranks", "2"});
        refuses(0, "", {"--dry-run", "true"});
        CPPUNIT_ASSERT(user_->jobs().empty());
        CPPUNIT_ASSERT(fs::is_empty(user_->directory().path("state/pca")));
    }

    void withoutSlurmEachCommandSaysSo() {
        const Outcome submitted = pca({"submit", "/bin/true"}, Slurm::absent);
        assertStatus(1, submitted);
        assertContains(submitted.errors, "there is no sbatch in PATH");
        user_->directory().write("state/pca/job-1.xml", "<job version='1'><ke");
        const Outcome listed = pca({"jobs"}, Slurm::absent);
        assertStatus(0, listed);
        assertContains(listed.errors, "job-1.xml: line 1");
        assertContains(listed.errors, "Slurm is not available");
        assertContains(pca({"submit", "--dry-run", "--ranks", "2", "app"}, Slurm::absent).output,
                       "--ntasks=2");
    }

public:
    void setUp() override { user_.emplace(); }
    void tearDown() override { user_.reset(); }

private:
    std::optional<Submitter> user_;
};

CPPUNIT_TEST_SUITE_REGISTRATION(JobsTest);

}  // namespace pca::test
