// Which rank of which launch a process is, by what mpirun or srun has put in its environment.
#pragma once

#include <sys/types.h>

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "common/datafile/mpi_records.h"

namespace pca {

// The variables that a process was started with, in their order.
class StartingEnvironment {
public:
    explicit StartingEnvironment(pid_t pid);

    const std::vector<std::string>& entries() const { return entries_; }
    // Empty if it is not set.
    std::string_view operator[](std::string_view name) const;

private:
    std::vector<std::string> entries_;
};

// Its `process` is 0. Empty for a process that is no rank.
std::optional<RankInfo> rankOf(pid_t pid, const StartingEnvironment& environment);

}  // namespace pca
