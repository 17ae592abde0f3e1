#include "collector/jobs/job_actions.h"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <filesystem>
#include <map>
#include <ranges>

#include "collector/jobs/job_status.h"
#include "common/base/error.h"
#include "common/base/installation.h"
#include "common/base/shell_quote.h"
#include "common/settings/state_file.h"

namespace pca {
namespace {

namespace fs = std::filesystem;

constexpr std::time_t day = 86'400;

Job newJob(const JobRequest& request) {
    using Clock = std::chrono::system_clock;
    const Clock::time_point now = Clock::now();
    return {.key = fmt::format("{:016x}{:06x}", now.time_since_epoch().count(), getpid()),
            .submitted = Clock::to_time_t(now),
            .request = request};
}

// Better now than after hours in the queue.
void requireFiles(const JobRequest& request) {
    const auto require = [](const std::string& path, int mode, const std::string& what) {
        if (access(path.c_str(), mode) != 0) throwSystemError(what + path);
    };
    require(request.directory, X_OK, "the job's directory ");
    require(fs::path(request.datafile).parent_path(), W_OK | X_OK, "the datafile's directory ");
    if (fs::is_directory(request.datafile)) throw Error(request.datafile + " is a directory");
    if (fs::exists(request.datafile)) require(request.datafile, W_OK, "the datafile ");
    if (!request.inputFile.empty()) {
        require(fs::path(request.directory) / request.inputFile, R_OK, "the input file ");
    }
}

std::string defaultOutput(const Job& job) {
    return fs::path(job.request.directory) / ("slurm-" + job.id + ".out");
}

void removeOutcome(const Job& job) {
    unlink(outcomeFileOf(job).c_str());
}

void saveFindings(Job& job) {
    try {
        updateJob(job, [&](Job& saved) {
            if (saved.state.isFinal) {  // another process was quicker, and has removed the evidence
                job = saved;
            } else {
                saved.id = job.id;
                saved.output = job.output;
                saved.state = job.state;
            }
        });
    } catch (const Error&) {
        return;  // a home that is over its quota must not hide the status; the evidence stays
    }
    if (job.state.isFinal) removeOutcome(job);
}

void takeEvidence(Job& job, const JobEvidence& evidence) {
    const Job before = job;
    // If sbatch's answer was lost, the job or the queue has the ID.
    if (job.id.empty()) job.id = evidence.record ? evidence.record->id : evidence.outcome.id;
    if (job.id.empty()) {
        if (evidence.whySlurmIsSilent.empty() && std::time(nullptr) > job.submitted + day) {
            removeJob(job);
        }
        return;
    }
    if (!evidence.outcome.output.empty()) job.output = evidence.outcome.output;
    if (job.output.empty()) job.output = defaultOutput(job);
    const JobState state = stateFrom(evidence);
    // What Slurm has forgotten since, we need not.
    if (state.status != JobStatus::notAvailable || job.state.status != JobStatus::failed) {
        job.state = state;
    }
    if (job != before) saveFindings(job);
}

void askAbout(const std::vector<Job*>& jobs, const std::string& cluster) {
    std::vector<SlurmRecord> queue;
    std::string silence;
    try {
        queue = queuedJobs(cluster);
    } catch (const Error& failure) {
        silence = failure.what();
        silence.erase(0, silence.rfind('\n') + 1);
    }
    std::vector<std::string> forgotten;
    for (const Job* job : jobs) {
        if (!job->id.empty() && !findQueued(queue, *job)) forgotten.push_back(job->id);
    }
    std::vector<SlurmRecord> accounts;
    if (silence.empty() && !forgotten.empty()) accounts = accountedJobs(cluster, forgotten);
    for (Job* job : jobs) {
        std::optional<SlurmRecord> record = findQueued(queue, *job);
        if (!record) {
            record = findAccounted(accounts, *job);
            // The controller would know an active one. The accounts have missed its end.
            if (record && stateFrom({record}).isActive()) record.reset();
        }
        // The outcome is read last, so that it is no older than Slurm's answer.
        takeEvidence(*job, {record, silence, outcomeOf(*job), job->wasCancelled});
    }
}

}  // namespace

// The job is saved first, so that it is not lost if this process ends while sbatch is at work.
Job submitJob(const JobRequest& request) {
    if (const auto why = whyNoSlurm()) {
        throw Error(*why + ". Submit from a cluster's login node, or measure here without a job");
    }
    requireFiles(request);
    Job job = newJob(request);
    saveJob(job);
    try {
        writeStateFile(scriptFileOf(job), scriptOf(job, siblingProgram("pca")));
        submitScript(job, scriptFileOf(job));
    } catch (const Error&) {
        removeJob(job);
        throw;
    }
    fs::remove(scriptFileOf(job));  // Slurm has its own copy
    updateJob(job, [&](Job& saved) {
        saved.id = job.id;
        saved.cluster = job.cluster;
        if (saved.output.empty()) saved.output = defaultOutput(job);
        job = saved;
    });
    return job;
}

std::string standaloneScript(const JobRequest& request) {
    std::string script = scriptOf(newJob(request), siblingProgram("pca"));
    return script.insert(script.find('\n') + 1,
                         "#SBATCH " + shellLine(sbatchOptionsOf(request)) + '\n');
}

std::vector<Job> currentJobs(std::vector<std::string>* warnings) {
    std::vector<Job> jobs = savedJobs(warnings);
    std::map<std::string, std::vector<Job*>> openByCluster;
    for (Job& job : jobs) {
        if (job.state.isFinal) continue;
        if (const JobOutcome outcome = outcomeOf(job); hasSucceeded(outcome)) {
            takeEvidence(job, {.outcome = outcome});
        } else {
            openByCluster[job.cluster].push_back(&job);
        }
    }
    for (const auto& [cluster, open] : openByCluster) askAbout(open, cluster);
    std::erase_if(jobs, [](const Job& job) { return job.id.empty(); });
    return jobs;
}

Job jobCalled(const std::vector<Job>& jobs, const std::string& name) {
    for (const Job& job : std::views::reverse(jobs)) {
        if (!name.empty() && (job.id == name || job.key == name)) return job;
    }
    throw Error("you have no job '" + name + "'; 'pca jobs' lists those that PCA submitted");
}

void cancelJob(const Job& job) {
    if (job.state.status == JobStatus::notAvailable) {
        throw Error("job " + job.id + " cannot be cancelled: " + job.state.reason);
    }
    if (!job.state.isActive()) throw Error("job " + job.id + " has ended already");
    cancelInSlurm(job);
    updateJob(job, [](Job& saved) { saved.wasCancelled = true; });
}

Job resubmitJob(const Job& job) {
    if (job.state.isActive()) {
        throw Error(fmt::format("job {} is still {}; wait for it, or cancel it first", job.id,
                                nameOf(job.state.status)));
    }
    Job again = submitJob(job.request);
    std::error_code absent;
    fs::copy_file(settingsFileOf(job), settingsFileOf(again), absent);
    return again;
}

void forgetJob(const Job& job) {
    removeJob(job);
    removeOutcome(job);
}

}  // namespace pca
