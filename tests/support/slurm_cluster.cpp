#include "tests/support/slurm_cluster.h"

#include <cppunit/TestAssert.h>
#include <unistd.h>

#include <array>
#include <cstdlib>
#include <filesystem>

#include "common/base/shell_quote.h"
#include "tests/support/paths.h"
#include "tests/support/skip.h"

namespace pca::test {
namespace {

Command daemonsIn(const Scratch& directory) {
    requireFile("/usr/sbin/slurmctld");
    requireFile("/usr/sbin/slurmd");
    Words words{requireTool("unshare"), "--net", "--pid", "--kill-child", "--mount-proc"};
    if (geteuid() != 0) words.insert(words.end(), {"--map-current-user", "--keep-caps"});
    if (const Outcome trial = run(launched({{"true"}}, words)); trial.exitCode != 0) {
        skip("there are no private namespaces: " + trial.errors);
    }
    words.insert(words.end(),
                 {"bash", sourcePath("tests/support/private_slurm.sh"), directory.path()});
    return {.words = words, .timeout = std::chrono::minutes(30)};
}

class Cluster {
public:
    Cluster() : daemons_(daemonsIn(directory_)) {
        daemons_.awaitOutput("state: ");
        CPPUNIT_ASSERT_MESSAGE("Slurm did not start: " + daemons_.errors(),
                               daemons_.output().starts_with("state: ready"));
        for (const std::string name : {"sbatch", "squeue", "scancel", "scontrol"}) {
            directory_.writeScript("up/" + name, clientScript(name, "slurm.conf"));
            directory_.writeScript("down/" + name, clientScript(name, "down.conf"));
            directory_.writeScript("hanging/" + name, "#!/bin/sh\nexec sleep 600\n");
        }
        directory_.writeScript("forgetful/squeue", "#!/bin/sh\n");
    }

    std::string path(const std::string& name) const { return directory_.path(name); }

private:
    // Inside a job, it is in that network already.
    std::string clientScript(const std::string& name, const std::string& configuration) const {
        Words enter{"nsenter", "--net", "--target", std::to_string(daemons_.pid())};
        if (geteuid() != 0) enter.insert(enter.end(), {"--user", "--preserve-credentials"});
        const std::string call = shellQuote(requireTool(name)) + " \"$@\"\n";
        return "#!/bin/bash\nexport SLURM_CONF=" + shellQuote(path(configuration)) +
               "\n[[ $SLURM_JOB_ID ]] && exec " + call + "exec " + shellLine(enter) + ' ' + call;
    }

    Scratch directory_;
    Process daemons_;
};

const Cluster& cluster() {
    static const Cluster one;
    return one;
}

}  // namespace

std::string pathWith(Slurm slurm) {
    if (slurm == Slurm::absent) return "/nonexistent";
    constexpr std::array names{"up", "down", "forgetful", "hanging"};
    return cluster().path(names.at(static_cast<std::size_t>(slurm))) + ':' + cluster().path("up") +
           ':' + std::getenv("PATH");
}

Submitter::Submitter() {
    std::filesystem::create_directory(directory_.path("state"));  // ours, whoever owns the scratch
}

Command Submitter::pca(Words words, Slurm slurm) const {
    words.insert(words.begin(), pcaPath());
    return {
        .words = words,
        .directory = directory_.path(),
        .environment = {{"PATH", pathWith(slurm)}, {"XDG_STATE_HOME", directory_.path("state")}}};
}

std::string Submitter::submit(Words words) const {
    words.insert(words.begin(), "submit");
    return std::to_string(std::stol(outputOf(pca(words))));
}

std::vector<Json> Submitter::jobs(Slurm slurm) const {
    return Json::parse(outputOf(pca({"jobs", "--format", "json"}, slurm)))["jobs"].items();
}

Json Submitter::job(const std::string& id, Slurm slurm) const {
    for (const Json& job : jobs(slurm)) {
        if (job["id"].text() == id) return job;
    }
    CPPUNIT_FAIL("there is no job " + id);
}

Json Submitter::await(const std::string& id, const std::string& status) const {
    eventually("job " + id + " is " + status, [&] {
        const Json now = job(id);
        const std::string has = now["status"].text();
        if (has != status && (has == "COMPLETED" || has == "FAILED")) {
            CPPUNIT_FAIL(now.text() + '\n' + run({{"cat", now["output"].text()}}).output);
        }
        return has == status;
    });
    return job(id);
}

void releaseJob(const std::string& id) {
    outputOf({{cluster().path("up/scontrol"), "release", id}});
}

void awaitEndInSlurm(const std::string& id) {
    eventually("job " + id + " has ended", [&] {
        return outputOf({{cluster().path("up/squeue"), "-h", "-j", id}}).empty();
    });
}

}  // namespace pca::test
