#include "common/parts/parts.h"

#include <fmt/core.h>

#include "cli/commands.h"
#include "cli/terminal.h"
#include "common/base/counted.h"
#include "common/base/error.h"

namespace pca {

int runMerge(CommandLine& line) {
    std::optional<std::string> output;
    line.option("-o,--output", "OUT", "The datafile to append to; it is made if need be", output);
    const std::vector<std::string> inputs = line.parse();
    if (!output || output->empty())
        throw UsageError("-o OUT is missing: the datafile to append to");
    if (inputs.empty()) throw UsageError("the datafiles to merge are missing");

    const MergeResult result = mergeWithParts(inputs, *output);
    for (const std::string& warning : result.warnings) writeMessage("warning: " + warning);
    for (const std::string& failure : result.unreadable) writeMessage("not merged: " + failure);
    writeMessage(fmt::format(
        "added {} to {}{}", counted(result.runsAdded, "run"), *output,
        result.runsKnown == 0 ? "" : fmt::format(", which had {} already", result.runsKnown)));
    const bool salvagedNothing =
        !result.warnings.empty() && result.runsAdded + result.runsKnown == 0;
    return !result.unreadable.empty() || salvagedNothing ? exitUnreadable : 0;
}

}  // namespace pca
