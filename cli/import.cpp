#include "analyzer/import/import.h"

#include <fmt/format.h>

#include "cli/commands.h"
#include "cli/terminal.h"
#include "common/base/counted.h"
#include "common/base/error.h"
#include "common/base/shell_quote.h"

namespace pca {

int runImport(CommandLine& line) {
    std::optional<std::string> output;
    std::optional<std::string> name;
    std::optional<std::string> comment;
    line.option("-o,--output", "FILE", "The datafile to append to; it is made if need be", output);
    line.option("--name", "NAME", "The run's name (default: the experiment's)", name);
    line.option("--comment", "TEXT", "A description, kept with the run", comment);
    const std::vector<std::string> paths = line.parse();
    if (paths.size() != 1) {
        throw UsageError("name one .cubex profile, .otf2 trace or experiment directory to import");
    }
    if (!output || output->empty())
        throw UsageError("-o FILE is missing: the datafile to append to");

    const ImportResult result =
        importMeasurement({paths.front(), *output, name.value_or(""), comment.value_or("")});
    for (const Omission& omission : result.omissions)
        writeMessage(fmt::format("warning: left out {}: {}", omission.what, omission.why));
    writeMessage(fmt::format("imported {} ({}; {}, {}); next: {}", result.source,
                             fmt::join(result.queries, ","), counted(result.processes, "process"),
                             counted(result.threads, "thread"),
                             shellLine({"pca", "report", *output})));
    return 0;
}

}  // namespace pca
