// A job's status, from what Slurm says and what the job left behind. Nothing here asks anyone.
#pragma once

#include "collector/jobs/job_script.h"
#include "collector/jobs/slurm.h"

namespace pca {

struct JobEvidence {
    std::optional<SlurmRecord> record{};
    std::string whySlurmIsSilent{};  // empty if it answered, even with no record
    JobOutcome outcome{};
    bool wasCancelled = false;  // by `pca jobs cancel`
};

// The job's own word is enough if it says that all went well.
bool hasSucceeded(const JobOutcome& outcome);

JobState stateFrom(const JobEvidence& evidence);

}  // namespace pca
