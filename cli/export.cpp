#include <fmt/core.h>

#include "analyzer/export/formats.h"
#include "analyzer/model/model.h"
#include "cli/chart_command.h"
#include "cli/commands.h"
#include "common/catalog/row_named.h"

namespace pca {

int runExport(CommandLine& line) {
    std::string help = "One of these.";
    for (const ExportFormat& format : exportFormats()) {
        help += fmt::format(" {}: {}.", format.name, format.description);
    }
    const ExportFormat* format = nullptr;
    std::optional<std::string> output;
    line.option("--to", "FORMAT", help, [&](const std::string& name) {
        format = &rowNamed(exportFormats(), name, "format");
    });
    line.option("-o,--output", "OUT", "Write to this file (default: standard output)", output);
    ChartCommand command(line, ChartKind::table);
    const std::vector<std::string> files = line.parse();
    if (!format)
        throw UsageError("--to FORMAT is missing; choose from " + namesIn(exportFormats()));
    if (files.empty()) throw UsageError("a datafile is missing; pca collect makes one");

    const Model model(files);
    const Exported exported = exportAs(*format, model, command.request());
    if (output && *output != "-") {
        saveExport(*output, exported.bytes);
    } else {
        writeOutput(exported.bytes);
    }
    for (const std::string& warning : exported.warnings) writeMessage("warning: " + warning);
    if (!command.hasThreshold()) return 0;
    Request request = command.request();
    request.query = "coverage";
    return command.judgeCoverage(makeChart(model, request).heading.coverage()->points);
}

}  // namespace pca
