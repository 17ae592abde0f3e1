// Slurm's commands. Each function throws Error, with Slurm's own words where it has any.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "collector/jobs/job.h"

namespace pca {

// In words for the user, or nothing if it is there.
std::optional<std::string> whyNoSlurm();

std::vector<std::string> sbatchOptionsOf(const JobRequest& request);

// Sets the job's ID and cluster.
void submitScript(Job& job, const std::string& script);
void cancelInSlurm(const Job& job);

struct SlurmRecord {
    std::string id{};
    std::string state{};   // as "JOB STATE CODES" in squeue(1) names them
    std::string detail{};  // squeue: why it waits; sacct: when it ended
    std::string mark{};    // squeue: the script's path; sacct: when it was submitted
};

// The user's jobs that the controller still knows.
std::vector<SlurmRecord> queuedJobs(const std::string& cluster);
// None where the site keeps no accounting.
std::vector<SlurmRecord> accountedJobs(const std::string& cluster,
                                       const std::vector<std::string>& ids);

// Both pass over other jobs that have the same ID.
std::optional<SlurmRecord> findQueued(const std::vector<SlurmRecord>& queue, const Job& job);
std::optional<SlurmRecord> findAccounted(std::vector<SlurmRecord> accounts, const Job& job);

}  // namespace pca
