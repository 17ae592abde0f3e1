#include "analyzer/chart/run_text.h"

#include <fmt/core.h>

#include <array>
#include <cstring>
#include <ctime>

#include "analyzer/chart/number_text.h"
#include "analyzer/model/model.h"
#include "common/base/printable.h"
#include "common/base/shell_quote.h"

namespace pca {
namespace {

std::string commandOf(const Run& run) {
    constexpr std::size_t longest = 200;
    if (run.start.command.empty()) return "(command lost)";
    const std::string line = shellLine(run.start.command);
    const std::string_view shown = firstColumns(line, longest);
    return std::string(shown) + (shown.size() < line.size() ? "..." : "");
}

// Empty if the program ended well, or nothing is known.
std::string failureOf(const Run& run) {
    if (!run.end) return "";
    if (run.end->signal != 0) {
        const char* name = sigabbrev_np(run.end->signal);
        return name != nullptr ? fmt::format("SIG{}", name)
                               : fmt::format("signal {}", run.end->signal);
    }
    return run.end->exitCode > 0 ? fmt::format("exit {}", run.end->exitCode) : "";
}

std::string stateOf(const Run& run) {
    const std::string failure = failureOf(run);
    return std::string(run.state()) + (failure.empty() ? "" : ", " + failure);
}

std::string dateOf(const Run& run) {
    const std::time_t time = run.start.unixTime;
    std::tm parts{};
    std::array<char, 32> text{};
    if (time == 0 || localtime_r(&time, &parts) == nullptr) return "";
    return {text.data(), std::strftime(text.data(), text.size(), "%F %R", &parts)};
}

}  // namespace

std::string describeRun(const Run& run, const std::string& reference) {
    const std::string state = stateOf(run);
    return printable(fmt::format("Run {}{}{}: {}", reference,
                                 run.start.name.empty() ? "" : " \"" + run.start.name + "\"",
                                 state == "complete" ? "" : " (" + state + ")", commandOf(run)));
}

Chart listRuns(const Model& model) {
    using enum Column::Kind;
    Chart chart;
    chart.columns = {{"Run", number},   {"Name", name},  {"Started", detail}, {"Wall time", number},
                     {"Queries", name}, {"State", name}, {"Command", source}};
    for (const Run& run : model.runs()) {
        std::string queries;
        for (const std::string& query : run.start.queries) {
            queries += (queries.empty() ? "" : ",") + query;
        }
        const std::string wallTime =
            run.end ? timeText(static_cast<double>(run.end->wallTime) / secondsUnit.stored, 1) : "";
        chart.rows.emplace_back().cells = {printable(model.referenceTo(run)),
                                           printable(run.start.name),
                                           dateOf(run),
                                           wallTime,
                                           printable(queries),
                                           stateOf(run),
                                           commandOf(run)};
    }
    return chart;
}

}  // namespace pca
