// The batch script, and what a job leaves behind to tell how it went.
//
// squeue forgets a job minutes after its end, and many sites keep no accounting. So the script
// writes a small file beside the datafile, which is the one place that a job is sure to reach.
#pragma once

#include <optional>
#include <string>

#include "collector/jobs/job.h"

namespace pca {

std::string scriptOf(const Job& job, const std::string& pca);
// Unless the user names it, a job's run is called job-ID.
std::string runNameOf(const Job& job);

std::string outcomeFileOf(const Job& job);

struct JobOutcome {
    std::string id{};  // empty if it has not started
    std::string output{};
    std::optional<int> status{};
    bool wasTerminated = false;
    std::string lastErrors{};  // the end of its standard error, where Slurm says why it stepped in
};

JobOutcome outcomeOf(const Job& job);

}  // namespace pca
