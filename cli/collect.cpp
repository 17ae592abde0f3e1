// `pca collect`: runs a program, appends the run to a datafile, and ends as the program did.

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <filesystem>

#include "cli/commands.h"
#include "cli/terminal.h"
#include "collector/launch/collection.h"
#include "collector/launch/program_file.h"
#include "collector/launch/signal_relay.h"
#include "common/base/shell_quote.h"
#include "common/catalog/queries.h"

namespace pca {
namespace {

constexpr Microseconds defaultInterval = 10'000;

double parseNumber(std::string_view text, std::string_view unit, double least, double most) {
    double number = 0;
    const auto [end, error] = std::from_chars(text.begin(), text.end(), number);
    if (error != std::errc{} || end != text.end() || !(number >= least && number <= most)) {
        throw UsageError(
            fmt::format("'{}' is not a number of {} from {} to {}", text, unit, least, most));
    }
    return number;
}

Microseconds parseMilliseconds(std::string_view text) {
    return std::lround(parseNumber(text, "milliseconds", 1, 60'000) * 1e3);
}

Microseconds parseSeconds(std::string_view text, double least) {
    return std::lround(parseNumber(text, "seconds", least, 100'000'000) * 1e6);
}

void parseIntervals(const std::string& text, Intervals& intervals) {
    for (const std::string& part : splitAtCommas(text)) {
        const std::size_t equals = part.find('=');
        const std::string query = equals == std::string::npos ? "" : part.substr(0, equals);
        if (equals != std::string::npos && query != "cpu" && query != "elapsed") {
            throw UsageError(fmt::format("'{}' has no interval; cpu and elapsed do", query));
        }
        const Microseconds interval = parseMilliseconds(part.substr(equals + 1));
        if (query != "elapsed") intervals.cpu = interval;
        if (query != "cpu") intervals.elapsed = interval;
    }
}

void addQueries(const std::string& list, std::vector<std::string>& queries) {
    for (const std::string& name : splitAtCommas(list)) {
        const std::string query(queryNamed(name).name);
        if (std::ranges::count(queries, query) == 0) queries.push_back(query);
    }
}

void addImage(const std::string& path, std::vector<std::string>& images) {
    if (access(path.c_str(), R_OK) != 0) throwSystemError("--image " + path);
    images.push_back(path);
}

Probing parseRange(const std::string& range) {
    if (range != "lines" && range != "routines") {
        throw UsageError(fmt::format("there is no range '{}'; choose routines or lines", range));
    }
    return range == "lines" ? Probing::lines : Probing::entries;
}

// Returns whether they are the exact kind.
bool requireOneKind(const CollectionSettings& settings) {
    std::array<std::string, 2> lists;  // sampled, then exact
    for (const std::string& query : settings.queries) {
        std::string& list = lists[queryNamed(query).isExact() ? 1 : 0];
        list += (list.empty() ? "" : ",") + query;
    }
    if (lists[0].empty() || lists[1].empty()) return lists[0].empty();
    const auto command = [&](const std::string& list) {
        return shellLine({"pca", "collect", "-q", list, "-o", settings.datafile, "--"}) + " " +
               shellLine(settings.command);
    };
    throw UsageError(fmt::format("collecting {} would distort {}; make two runs:\n  {}\n  {}",
                                 lists[1], lists[0], command(lists[0]), command(lists[1])));
}

CollectionSettings parseSettings(CommandLine& line) {
    CollectionSettings settings;
    settings.intervals = {defaultInterval, defaultInterval};
    line.option("-q,--query", "QUERY[,QUERY]", "What to collect (default: cpu,elapsed)",
                [&](const std::string& list) { addQueries(list, settings.queries); });
    std::optional<std::string> output, name, comment;
    line.option("-o,--output", "FILE", "The datafile to append to (default: PROGRAM.pca)", output);
    line.option("--name", "NAME", "A name for the run", name);
    line.option("--comment", "TEXT", "A description of the run", comment);
    line.option("--interval", "MS",
                "Milliseconds between samples (default: 10), or cpu=MS,elapsed=MS",
                [&](const std::string& text) { parseIntervals(text, settings.intervals); });
    CountingOptions counting;
    line.option("--range", "RANGE", "What to count: lines (the default), or only routines",
                [&](const std::string& range) { counting.probing = parseRange(range); });
    line.option("--only", "ELEMENT",
                "Count only in this routine, module or module:line[-line]; may be repeated",
                counting.only);
    line.option("--image", "PATH", "Count this program or library as your own; may be repeated",
                [&](const std::string& path) { addImage(path, settings.naming.ownImages); });
    line.option("--delay", "SECONDS", "Keep nothing until this long after the start",
                [&](const std::string& text) { settings.delay = parseSeconds(text, 0); });
    line.option("--duration", "SECONDS", "Keep only this long a stretch; the program runs on",
                [&](const std::string& text) { settings.duration = parseSeconds(text, 0.001); });
    line.flag("--paused", "Keep nothing until 'pca resume', or pca_resume() in the program",
              settings.paused);
    line.flag("--wait-all", "Go on until the program's last descendant has ended",
              settings.waitForAll);
    line.flag("--keep-source", "Store the text of your source files in the datafile",
              settings.naming.keepSource);

    settings.command = line.parseUpToProgram();
    if (settings.command.empty()) {
        throw UsageError("the program is missing: pca collect [OPTION]... -- PROGRAM [ARG]...");
    }
    if (settings.queries.empty()) settings.queries = {"cpu", "elapsed"};
    settings.name = name.value_or("");
    settings.comment = comment.value_or("");
    settings.datafile =
        output.value_or(std::filesystem::path(settings.command[0]).filename().string() + ".pca");
    if (requireOneKind(settings)) {
        counting.tracesCalls = std::ranges::count(settings.queries, "calls") != 0;
        if (settings.queries.size() == 1 && counting.tracesCalls)
            counting.probing = Probing::entries;
        settings.counting = std::move(counting);
    } else if (!counting.only.empty()) {
        throw UsageError(
            "--only narrows what is counted, so it needs -q counts, coverage or calls");
    }
    return settings;
}

std::string counted(std::uint64_t count, std::string_view one, std::string_view many) {
    return fmt::format("{} {}", count, count == 1 ? one : many);
}

std::string summary(const CollectionSettings& settings, const CollectionOutcome& outcome) {
    const RunTotals& totals = outcome.totals;
    std::string text = fmt::format(
        "{:.2f} s, {:.2f} s on a processor, {}", outcome.end.wallTime / 1e6, totals.cpu / 1e6,
        settings.counting ? "exact counts" : counted(totals.samples, "sample", "samples"));
    if (totals.processes > 1) {
        text += fmt::format(" of {} processes", totals.processes);
    } else if (totals.threads > 1) {
        text += fmt::format(" of {} threads", totals.threads);
    }
    if (totals.omissions != 0) text += "; not all was measured";
    if (!outcome.end.partialReason.empty()) text += "; partial: " + outcome.end.partialReason;
    if (!outcome.foundOwnImage && !settings.counting && totals.processes == 1 &&
        totals.samples != 0) {
        text += "; for source lines, build the program with -g";
    }
    const std::string file =
        settings.datafile.starts_with('-') ? "./" + settings.datafile : settings.datafile;
    return text + ". Next: " + shellLine({"pca", "report", file});
}

void warnOfNothingCounted(const CollectionOutcome& outcome) {
    if (!outcome.foundOwnImage) {
        return writeMessage(
            "nothing was counted, since no program or library of yours has line information. Build "
            "with -g and do not strip; name one in a system directory with --image");
    }
    for (const std::string& element : outcome.unmatchedElements) {
        writeMessage(
            fmt::format("--only {} matches nothing in the images that ran. Give a routine, a "
                        "source file or file:line; wildcards such as '*name*' help",
                        shellQuote(element)));
    }
}

}  // namespace

int runCollect(CommandLine& line) {
    const CollectionSettings settings = parseSettings(line);
    CollectionOutcome outcome;
    try {
        outcome = collect(settings, [](const std::string& cause) {
            writeMessage(cause + "\nThe rest of the run is not kept; the program runs on.");
        });
    } catch (const LaunchError& error) {
        writeMessage(error.what());
        _exit(error.status());
    }
    if (!outcome.written) _exit(exitCollectorFailed);
    if (settings.counting) warnOfNothingCounted(outcome);
    writeMessage(summary(settings, outcome));

    if (outcome.interruptedBy != 0) dieBy(outcome.interruptedBy);
    if (outcome.end.signal != 0) dieBy(outcome.end.signal);
    _exit(outcome.end.exitCode >= 0 ? outcome.end.exitCode : int{exitCollectorFailed});
}

}  // namespace pca
