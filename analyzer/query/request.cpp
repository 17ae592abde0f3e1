#include "analyzer/query/request.h"

#include <fmt/core.h>

#include <array>

#include "common/base/error.h"
#include "common/base/shell_quote.h"

namespace pca {
namespace {

constexpr auto sorts = std::to_array<Choice<Sort>>({
    {Sort::automatic, "automatic", "Automatic"},
    {Sort::value, "value", "By Value"},
    {Sort::inclusive, "inclusive", "By Inclusive Value"},
    {Sort::name, "name", "By Name"},
    {Sort::none, "none", "Unsorted"},
});

constexpr auto charges = std::to_array<Choice<Charge>>({
    {Charge::innermost, "innermost", "Innermost Frame"},
    {Charge::ownCode, "own-code", "Own Code"},
});

constexpr auto pointKinds = std::to_array<Choice<Points>>({
    {Points::routines, "routines", "Routines"},
    {Points::lines, "lines", "Lines"},
    {Points::codepaths, "codepaths", "Codepaths"},
    {Points::branches, "branches", "Branches"},
});

constexpr auto drawings = std::to_array<Choice<Drawing>>({
    {Drawing::flame, "flame", "Flame Graph"},
    {Drawing::timeline, "timeline", "Timeline"},
    {Drawing::grid, "2d", "Two-Dimensional Chart"},
    {Drawing::columns, "x-histogram", "X Histogram"},
});

constexpr std::array<std::string_view, 4> comparisonSigns{"=", "!=", "<", ">"};

std::string_view commandOf(const Request& request) {
    const ChartKind kind = request.kind;
    if (kind == ChartKind::tree && request.neighbours) return "callers";
    if (kind == ChartKind::source) return "source";
    return kind == ChartKind::tree ? "tree" : "report";
}

}  // namespace

Filter parseFilter(std::string_view text) {
    const std::size_t sign = text.find_first_of("=!<>");
    const std::string_view rest = text.substr(std::min(sign, text.size()));
    for (std::size_t i = 0; i < comparisonSigns.size(); ++i) {
        if (!rest.starts_with(comparisonSigns[i])) continue;
        const std::string_view value = rest.substr(comparisonSigns[i].size());
        if (value.empty() || value.starts_with('=')) break;
        return {viewpointNamed(text.substr(0, sign)), static_cast<Comparison>(i),
                std::string(value)};
    }
    throw UsageError(fmt::format(
        "'{}' is not a viewpoint, one of =, !=, < and >, and a value, as in routine=main", text));
}

std::string spell(const Filter& filter) {
    return fmt::format("{}{}{}", infoOf(filter.key).name,
                       comparisonSigns.at(static_cast<std::size_t>(filter.comparison)),
                       filter.value);
}

std::span<const Choice<Sort>> sortChoices() {
    return sorts;
}

std::span<const Choice<Charge>> chargeChoices() {
    return charges;
}

std::span<const Choice<Points>> pointsChoices() {
    return pointKinds;
}

std::span<const Choice<Drawing>> drawingChoices() {
    return drawings;
}

Drawing drawingOf(const Request& request) {
    const bool fits = request.drawing == Drawing::flame
                          ? request.kind == ChartKind::tree && !request.neighbours
                          : request.kind == ChartKind::histogram;
    return fits ? request.drawing : Drawing::rows;
}

Request requestFor(const Question& question) {
    Request request;
    request.kind = question.chart;
    request.query = question.query;
    request.metrics = {std::string(question.metric)};
    request.viewpoints = {question.viewpoint};
    if (question.secondViewpoint) request.viewpoints.push_back(*question.secondViewpoint);
    if (question.secondViewpoint == Viewpoint::receiveRank) request.drawing = Drawing::grid;
    return request;
}

std::string commandLineOf(const Request& request, const std::vector<std::string>& paths) {
    std::vector<std::string> words{"pca", std::string(commandOf(request))};
    for (const std::string& path : paths)
        words.push_back(path.starts_with('-') ? "./" + path : path);
    const bool ofNeighbours = request.kind == ChartKind::tree && request.neighbours;
    if ((request.kind == ChartKind::source || ofNeighbours) && !request.element.empty()) {
        words.push_back((request.element.starts_with('-') ? "\\" : "") + request.element);
    }
    const auto add = [&](const char* option, std::string_view value) {
        if (!value.empty()) words.insert(words.end(), {option, std::string(value)});
    };
    const auto addList = [&](const char* option, const auto& values, const auto& nameOf) {
        std::string list;
        for (const auto& value : values) list.append(list.empty() ? "" : ",").append(nameOf(value));
        add(option, list);
    };
    add("-q", request.query);
    addList("--metric", request.metrics, std::identity());
    addList("--by", request.viewpoints, [](Viewpoint viewpoint) { return infoOf(viewpoint).name; });
    add("--operator", request.combination);
    if (request.points)
        add("--points", pointKinds.at(static_cast<std::size_t>(*request.points)).name);
    addList("--run", request.runs, std::identity());
    for (const Filter& filter : request.filters) add("--where", spell(filter));
    for (const std::string& glob : request.includes) add("--include", glob);
    for (const std::string& glob : request.excludes) add("--exclude", glob);
    if (request.charge) add("--charge", charges.at(static_cast<std::size_t>(*request.charge)).name);
    if (request.up > 0) add("--up", std::to_string(request.up));
    if (request.sort != Sort::automatic) {
        add("--sort", sorts.at(static_cast<std::size_t>(request.sort)).name);
    }
    if (request.top) add("--top", std::to_string(*request.top));
    if (request.minPercent) add("--min", fmt::format("{}", *request.minPercent));
    if (request.kind == ChartKind::table) add("--format", "table");
    if (request.kind == ChartKind::tree && request.callers && !ofNeighbours)
        words.emplace_back("--callers");
    if (request.kind == ChartKind::source && request.disassemble)
        words.emplace_back("--disassemble");
    if (const Drawing drawing = drawingOf(request); drawing != Drawing::rows) {
        const std::string_view name = drawings.at(static_cast<std::size_t>(drawing) - 1).name;
        words[1] = "export";
        add("--chart", name);
        add("--to", "svg");
        add("-o", std::string(name) + ".svg");
    }
    return shellLine(words);
}

}  // namespace pca
