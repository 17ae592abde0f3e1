#include <algorithm>

#include "cli/chart_command.h"
#include "cli/commands.h"

namespace pca {
namespace {

Chart fitToScreen(const Model& model, Request request, const Terminal& terminal) {
    constexpr std::size_t usualRows = 30;
    constexpr std::size_t leastRows = 10;
    constexpr std::size_t otherLines = 11;  // the heading, the titles, the rest and the prompt
    if (request.viewpoints != std::vector{Viewpoint::time}) {
        request.top = terminal.height
                          ? std::max(*terminal.height, otherLines + leastRows) - otherLines
                          : usualRows;
    }
    return makeChart(model, request);
}

}  // namespace

int runReport(CommandLine& line) {
    ChartCommand command(line, ChartKind::histogram);
    return command.print(line.parse(), fitToScreen);
}

}  // namespace pca
