// A submitted job, as it is kept in the state directory: a file job-KEY.xml for each.
//
// Slurm's ID does not identify one, since clusters that share a home directory count alike and a
// count may start again. The key does, and Slurm knows it as part of the batch script's name.
#pragma once

#include <ctime>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "collector/jobs/resources.h"

namespace pca {

struct JobRequest {
    std::vector<std::string> options{};  // of `pca`, from the command's name to before the "--"
    std::vector<std::string> program{};
    std::string directory{};
    std::string datafile{};  // absolute
    std::string inputFile{};
    std::vector<std::string> environment{};  // NAME=VALUE, beyond the submitter's
    Resources resources{};

    bool usesScorep() const { return !options.empty() && options.front() == "scorep"; }
    bool operator==(const JobRequest&) const = default;
};

enum class JobStatus { pending, running, completed, failed, notAvailable };
std::string_view nameOf(JobStatus status);

struct JobState {
    JobStatus status = JobStatus::pending;
    std::string reason{};
    bool isFinal = false;  // nobody need be asked again

    bool isActive() const { return status == JobStatus::pending || status == JobStatus::running; }
    bool operator==(const JobState&) const = default;
};

struct Job {
    std::string key{};
    std::string id{};       // empty until sbatch has answered
    std::string cluster{};  // empty for the local one
    std::time_t submitted = 0;
    JobRequest request{};
    std::string output{};  // the file
    bool wasCancelled = false;
    JobState state{};  // when it was last asked for

    bool operator==(const Job&) const = default;
};

// In the state directory; throws Error if there is none.
std::string recordFileOf(const Job& job);
std::string scriptFileOf(const Job& job);    // only while it is being submitted
std::string settingsFileOf(const Job& job);  // the Collector's, if that submitted it

std::string jobText(const Job& job);
Job readJob(const std::string& path);  // throws Error
void saveJob(const Job& job);

// Changes the job as it is saved now, unless it was forgotten meanwhile.
void updateJob(const Job& job, const std::function<void(Job&)>& change);
void removeJob(const Job& job);

// The oldest first. Files that cannot be read are left alone, and named in `warnings`.
std::vector<Job> savedJobs(std::vector<std::string>* warnings = nullptr);

}  // namespace pca
