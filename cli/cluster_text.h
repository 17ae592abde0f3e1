// Jobs and Score-P installations, as tables and as JSON.
#pragma once

#include "collector/jobs/job.h"
#include "collector/scorep/installations.h"

namespace pca {

std::string tableOf(const std::vector<Job>& jobs);
std::string jsonOf(const std::vector<Job>& jobs);

std::string tableOf(const ScorepSearch& search, const Toolchain& toolchain);
std::string jsonOf(const ScorepSearch& search, const Toolchain& toolchain);

}  // namespace pca
