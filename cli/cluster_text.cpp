#include "cli/cluster_text.h"

#include <fmt/chrono.h>

#include <filesystem>
#include <nlohmann/json.hpp>

#include "common/base/printable.h"
#include "common/base/shell_quote.h"

namespace pca {
namespace {

using Json = nlohmann::ordered_json;
using Cells = std::vector<std::string>;

// A row's last cell is a remark, which goes under it.
std::string aligned(std::vector<Cells> rows) {
    std::vector<std::size_t> widths(rows.front().size() - 1);
    for (Cells& row : rows) {
        for (std::string& cell : row) cell = printable(cell);
        for (std::size_t i = 0; i < widths.size(); ++i) {
            widths[i] = std::max(widths[i], displayWidth(row[i]));
        }
    }
    std::string text;
    for (const Cells& row : rows) {
        for (std::size_t i = 0; i < widths.size(); ++i) {
            text += row[i] + std::string(widths[i] + 2 - displayWidth(row[i]), ' ');
        }
        text.replace(text.find_last_not_of(' ') + 1, std::string::npos, "\n");
        if (!row.back().empty()) text += std::string(widths.front() + 2, ' ') + row.back() + '\n';
    }
    return text;
}

std::string dumped(const Json& json) {
    return json.dump(1, ' ', false, Json::error_handler_t::replace) + '\n';
}

std::string fromHere(const std::string& path) {
    const std::string near =
        std::filesystem::path(path).lexically_proximate(std::filesystem::current_path());
    return shellQuote(near.starts_with("..") || near.starts_with('-') ? path : near);
}

std::string remarkOn(const Job& job) {
    const bool hasOutput =
        job.state.status == JobStatus::failed && std::filesystem::exists(job.output);
    return job.state.reason + (hasOutput ? "; its output is in " + fromHere(job.output) : "");
}

const char* yesOrNo(bool holds) {
    return holds ? "yes" : "no";
}

}  // namespace

std::string tableOf(const std::vector<Job>& jobs) {
    std::vector<Cells> rows{{"ID", "Status", "Submitted", "Datafile", "Command", ""}};
    for (const Job& job : jobs) {
        rows.push_back({job.id, std::string(nameOf(job.state.status)),
                        fmt::format("{:%Y-%m-%d %H:%M}", fmt::localtime(job.submitted)),
                        fromHere(job.request.datafile), shellLine(job.request.program),
                        remarkOn(job)});
    }
    return aligned(rows);
}

std::string jsonOf(const std::vector<Job>& jobs) {
    Json list = Json::array();
    for (const Job& job : jobs) {
        list.push_back({{"id", job.id},
                        {"status", nameOf(job.state.status)},
                        {"reason", job.state.reason},
                        {"datafile", job.request.datafile},
                        {"output", job.output},
                        {"directory", job.request.directory},
                        {"command", job.request.program},
                        {"submitted", fmt::format("{:%FT%TZ}", fmt::gmtime(job.submitted))},
                        {"cluster", job.cluster},
                        {"key", job.key}});
    }
    return dumped({{"jobs", list}});
}

std::string tableOf(const ScorepSearch& search, const Toolchain& toolchain) {
    std::vector<Cells> rows{
        {"Version", "Usability", "PAPI", "libunwind", "Compiler", "MPI", "Choose it with", ""}};
    const auto named = [](const std::string& name) { return name.empty() ? "?" : name; };
    for (const Installation& found : search.installations) {
        const ConfigSummary& summary = found.summary;
        const Verdict verdict = found.verdictFor(toolchain);
        const bool wasAsked = !toolchain.compiler.empty() || !toolchain.mpi.empty();
        rows.push_back({named(summary.version), std::string(nameOf(verdict.usability)),
                        yesOrNo(summary.hasPapi), yesOrNo(summary.hasUnwinding),
                        named(summary.compiler), named(summary.mpi),
                        found.scorep.module.empty() ? "--prefix " + shellQuote(found.scorep.prefix)
                                                    : "--module " + shellQuote(found.scorep.module),
                        wasAsked || !found.fault.empty() ? verdict.reason : ""});
    }
    return aligned(rows);
}

std::string jsonOf(const ScorepSearch& search, const Toolchain& toolchain) {
    Json list = Json::array();
    for (const Installation& found : search.installations) {
        const Verdict verdict = found.verdictFor(toolchain);
        list.push_back({{"prefix", found.scorep.prefix},
                        {"version", found.summary.version},
                        {"papi", found.summary.hasPapi},
                        {"unwinding", found.summary.hasUnwinding},
                        {"usable", nameOf(verdict.usability)},
                        {"reason", verdict.reason},
                        {"compiler", found.summary.compiler},
                        {"mpi", found.summary.mpi},
                        {"source", found.source},
                        {"module", found.scorep.module},
                        {"fault", found.fault}});
    }
    return dumped({{"installations", list}, {"notes", search.notes}});
}

}  // namespace pca
