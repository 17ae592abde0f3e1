// What the user can do with jobs. Each may wait for Slurm, and throws Error.
#pragma once

#include "collector/jobs/job.h"

namespace pca {

Job submitJob(const JobRequest& request);

// The script that submitJob would hand over, with sbatch's options in it.
std::string standaloneScript(const JobRequest& request);

// Brings the saved jobs up to date, and returns them. It calls squeue at most once for a cluster.
std::vector<Job> currentJobs(std::vector<std::string>* warnings = nullptr);

// The latest with that ID, or the one with that key.
Job jobCalled(const std::vector<Job>& jobs, const std::string& name);

// Both take a job of currentJobs().
void cancelJob(const Job& job);
Job resubmitJob(const Job& job);

// Touches neither the job in Slurm nor its data and output.
void forgetJob(const Job& job);

}  // namespace pca
