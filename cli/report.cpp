#include "cli/chart_command.h"
#include "cli/commands.h"

namespace pca {
namespace {

Chart fitToScreen(const Model& model, Request request, const Terminal& terminal) {
    if (request.viewpoints != std::vector{Viewpoint::time}) request.top = rowsThatFit(terminal);
    return makeChart(model, request);
}

}  // namespace

int runReport(CommandLine& line) {
    ChartCommand command(line, ChartKind::histogram);
    return command.print(line.parse(), fitToScreen);
}

}  // namespace pca
