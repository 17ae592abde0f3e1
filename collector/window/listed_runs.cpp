#include "collector/window/listed_runs.h"

#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include <filesystem>
#include <nlohmann/json.hpp>

#include "common/base/descriptor.h"
#include "common/base/error.h"
#include "common/base/installation.h"
#include "common/base/shell_quote.h"
#include "common/motif/detached_process.h"

namespace pca {
namespace {

std::string contentsOf(const Descriptor& file) {
    lseek(file.get(), 0, SEEK_SET);
    return file.readAll();
}

std::string outputOfPca(std::vector<std::string> words) {
    words.insert(words.begin(), siblingProgram("pca"));
    const Descriptor output(memfd_create("output", MFD_CLOEXEC));
    const Descriptor errors(memfd_create("errors", MFD_CLOEXEC));
    const pid_t child = fork();
    if (child < 0) throwSystemError("starting pca");
    if (child == 0) {
        dup2(output.get(), STDOUT_FILENO);
        dup2(errors.get(), STDERR_FILENO);
        execute(words);
        _exit(1);
    }
    int status = 0;
    waitpid(child, &status, 0);
    if (status == 0) return contentsOf(output);
    const std::string message = contentsOf(errors);
    throw Error(message.substr(message.starts_with("pca: ") ? 5 : 0));
}

}  // namespace

std::vector<ListedRun> listRuns(const std::string& datafile) {
    std::error_code absent;
    if (std::filesystem::file_size(datafile, absent) == 0 || absent) return {};
    const auto listing = nlohmann::json::parse(outputOfPca({"runs", "--format", "json", datafile}));
    std::vector<ListedRun> runs;
    for (const auto& run : listing.at("runs")) {
        runs.push_back({run.at("run").dump(), run.at("name"), shellLine(run.at("command")),
                        run.at("queries"), run.at("state")});
    }
    return runs;
}

}  // namespace pca
