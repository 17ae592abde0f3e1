// How large a measurement is, and what starts its ranks.
#pragma once

#include <optional>
#include <string>
#include <vector>

namespace pca {

// Each is as the user gave it, and empty for the site's default.
struct Resources {
    std::string nodes{};
    std::string ranks{};
    std::string threads{};  // of each rank
    std::string time{};
    std::optional<std::string> launcher{};  // a shell's text; "" starts the program itself
    std::vector<std::string> sbatchOptions{};

    bool operator==(const Resources&) const = default;
};

// Each returns its argument, or throws UsageError.
const std::string& checkedCount(const std::string& text);
const std::string& checkedTimeLimit(const std::string& text);
const std::string& checkedSbatchOption(const std::string& option);

// Without a launcher of the user's it is srun in a job, and outside one mpirun if there are ranks.
// Those two and mpiexec are told the number of ranks, unless the user has done that.
std::string launcherOf(const Resources& resources, bool inJob);

// The words that have a shell run the command under that launcher.
std::vector<std::string> underLauncher(const std::string& launcher,
                                       std::vector<std::string> command);

}  // namespace pca
