#include "analyzer/query/pattern.h"
#include "cli/chart_command.h"
#include "cli/commands.h"

namespace pca {
namespace {

// Thousands of lines would scroll the few hot ones out of sight.
Chart hotPartsIfLong(const Model& model, Request request, const Terminal& /*terminal*/) {
    constexpr std::size_t longestWhole = 400;
    constexpr std::size_t hotLines = 20;
    Chart chart = makeChart(model, request);
    if (chart.rows.size() <= longestWhole || !chart.hottestRow ||
        chart.request.query == "coverage" || parseLinePattern(request.element)) {
        return chart;
    }
    request.top = hotLines;
    chart = makeChart(model, request);
    chart.heading.notes.emplace_back("These are the hottest parts; --min 0 shows every line.");
    return chart;
}

}  // namespace

int runSource(CommandLine& line) {
    ChartCommand command(line, ChartKind::source);
    line.flag("--disassemble", "Show the instructions too; it needs the build that was measured",
              command.request().disassemble);
    std::vector<std::string> operands = line.parse();
    if (operands.size() > 1) {
        command.request().element = operands.back();
        operands.pop_back();
    }
    return command.print(operands, hotPartsIfLong);
}

}  // namespace pca
