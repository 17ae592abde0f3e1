// Building and running a program under Score-P. The commands share this process's streams.
#pragma once

#include <string>
#include <vector>

#include "collector/jobs/resources.h"
#include "collector/scorep/experiment.h"

namespace pca {

// Puts the installation's variables into this process's environment.
void enter(const Scorep& scorep);

// Waits for the command, through Ctrl-C and the end of a job too, and returns its status as a
// shell gives it. Throws Error if it cannot be started.
int runInForeground(const std::vector<std::string>& words,
                    const std::vector<std::string>& variables);

struct ScorepRun {
    std::vector<std::string> program{};
    Resources resources{};
    bool traces = false;
    std::string filter{};  // absolute
    std::string memory{};  // SCOREP_TOTAL_MEMORY
};

int runUnderScorep(const ScorepRun& run, const Experiment& experiment);

}  // namespace pca
