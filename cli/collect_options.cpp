#include "cli/collect_options.h"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <filesystem>

#include "common/base/error.h"
#include "common/base/shell_quote.h"
#include "common/catalog/name_patterns.h"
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
        const Query& named = queryNamed(name);
        if (named.isImported())
            throw UsageError(name + " is not collected; pca import makes it from a profile");
        const Query& collected = named.collectedBy.empty() ? named : queryNamed(named.collectedBy);
        const auto add = [&](std::string_view query) {
            if (!query.empty() && std::ranges::count(queries, query) == 0)
                queries.emplace_back(query);
        };
        add(named.name);
        add(collected.name);
        for (const Query& other : pca::queries()) {
            if (other.collectedBy == collected.name) add(other.name);
        }
        add(collected.implies);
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

std::string checkedElement(const std::string& element) {
    if (element.empty()) throw UsageError("give a routine, a module or module:line[-line]");
    if (const auto lines = parseLinePattern(element)) requireValidLines(*lines, element);
    return element;
}

EventElement parseEvent(const std::string& text) {
    const std::size_t equals = text.find('=');
    if (equals == 0 || equals == std::string::npos) {
        throw UsageError(fmt::format("'{}' is not NAME=ELEMENT, as in solving=solve", text));
    }
    return {text.substr(0, equals), checkedElement(text.substr(equals + 1))};
}

bool asksFor(const CollectionSettings& settings, bool (Query::*isOfKind)() const) {
    return std::ranges::any_of(settings.queries, [&](const std::string& query) {
        return (queryNamed(query).*isOfKind)();
    });
}

void requireUndistortedTime(const CollectionSettings& settings) {
    if (!asksFor(settings, &Query::isExact) || !asksFor(settings, &Query::isSampled)) return;
    std::array<std::string, 2> lists;  // the others, then the exact ones
    for (const std::string& query : settings.queries) {
        std::string& list = lists[queryNamed(query).isExact() ? 1 : 0];
        list += (list.empty() ? "" : ",") + query;
    }
    const auto command = [&](const std::string& list) {
        return shellLine({"pca", "collect", "-q", list, "-o", settings.datafile, "--"}) + " " +
               shellLine(settings.command);
    };
    throw UsageError(fmt::format("collecting {} would distort {}; make two runs:\n  {}\n  {}",
                                 lists[1], lists[0], command(lists[0]), command(lists[1])));
}

}  // namespace

CollectionSettings parseCollectOptions(CommandLine& line) {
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
    ProbeOptions& probes = settings.probes;
    line.option("--range", "RANGE", "What to count: lines (the default), or only routines",
                [&](const std::string& range) { probes.probing = parseRange(range); });
    line.option(
        "--only", "ELEMENT",
        "Count only in this routine, module or module:line[-line]; may be repeated",
        [&](const std::string& element) { probes.only.push_back(checkedElement(element)); });
    line.option("--event", "NAME=ELEMENT",
                "Set the event NAME whenever ELEMENT begins to run; may be repeated",
                [&](const std::string& text) { probes.events.push_back(parseEvent(text)); });
    line.option("--image", "PATH", "Count this program or library as your own; may be repeated",
                [&](const std::string& path) { addImage(path, settings.naming.ownImages); });
    line.option("--mpi-library", "LIBRARY",
                "The MPI of a program that loads it itself, as Python does: libmpi.so.40, say",
                [&](const std::string& library) { settings.mpiLibrary = library; });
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
    requireUndistortedTime(settings);
    if (asksFor(settings, &Query::isExact)) {
        probes.tracesCalls = settings.asks("calls");
        if (!settings.asks("counts") && !settings.asks("coverage"))
            probes.probing = Probing::entries;
        probes.counts = true;
    } else if (!probes.only.empty()) {
        throw UsageError(
            "--only narrows what is counted, so it needs -q counts, coverage or calls");
    }
    return settings;
}

}  // namespace pca
