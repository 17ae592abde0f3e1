// `pca pause` and `pca resume`: steer the runs that are writing to a datafile.

#include <charconv>

#include "cli/commands.h"
#include "collector/launch/remote_control.h"
#include "common/base/error.h"

namespace pca {
namespace {

int steer(CommandLine& line, bool paused) {
    pid_t collector = 0;
    line.option("--pid", "PID", "Of several runs, steer only that of this 'pca collect'",
                [&](const std::string& text) {
                    const auto [end, error] =
                        std::from_chars(text.data(), text.data() + text.size(), collector);
                    if (error != std::errc{} || *end != '\0' || collector <= 0) {
                        throw UsageError("'" + text + "' is no process id");
                    }
                });
    const std::vector<std::string> files = line.parse();
    if (files.size() != 1) throw UsageError("give the one datafile that the run is writing to");
    if (steerRuns(files[0], paused, collector) == 0) {
        throw Error("no run of yours on this machine is writing to " + files[0] +
                    ", or it is stopped");
    }
    return 0;
}

}  // namespace

int runPause(CommandLine& line) {
    return steer(line, true);
}

int runResume(CommandLine& line) {
    return steer(line, false);
}

}  // namespace pca
