#include "cli/chart_command.h"
#include "cli/commands.h"

namespace pca {

int runCallers(CommandLine& line) {
    ChartCommand command(line, ChartKind::tree);
    command.request().neighbours = true;
    std::vector<std::string> operands = line.parse();
    if (operands.size() > 1) {
        command.request().element = operands.back();
        operands.pop_back();
    }
    return command.print(operands,
                         [](const Model& model, Request request, const Terminal& terminal) {
                             request.top = rowsThatFit(terminal);
                             return makeChart(model, request);
                         });
}

}  // namespace pca
