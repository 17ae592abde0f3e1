#include "analyzer/export/formats.h"

#include <fcntl.h>
#include <fmt/core.h>

#include <array>
#include <filesystem>

#include "analyzer/draw/image.h"
#include "analyzer/export/coverage_formats.h"
#include "analyzer/export/csv.h"
#include "analyzer/export/stack_formats.h"
#include "analyzer/model/model.h"
#include "common/base/descriptor.h"
#include "common/base/error.h"
#include "common/base/text_file.h"
#include "common/datafile/file_window.h"
#include "common/datafile/frame.h"
#include "common/datafile/reader.h"

namespace pca {
namespace {

// For the formats whose readers go by lines, and would refuse a file with none or call it covered.
Coverage coverageOfLines(const Model& model, const Request& request) {
    Coverage coverage = coverageOf(model, request);
    if (coverage.lines.points() > 0) return coverage;
    coverage.warnings.emplace_back(
        "only routines were counted, so this has just their opening lines; collect with --range "
        "lines");
    for (ModuleCoverage& module : coverage.modules) {
        for (const RoutineCoverage& routine : module.routines) {
            if (module.lines.empty() || module.lines.back().line != routine.line) {
                module.lines.push_back({routine.line, routine.entries, routine.state, noIndex, {}});
            } else if (routine.state == PointState::covered) {
                module.lines.back().state = routine.state;
                module.lines.back().count = std::max(module.lines.back().count, routine.entries);
            }
        }
        coverage.lines += countPoints(module.lines);
    }
    return coverage;
}

Exported writeLcov(const Model& model, const Request& request) {
    const Coverage coverage = coverageOfLines(model, request);
    return {lcovOf(coverage, findProject()), coverage.warnings};
}

Exported writeCobertura(const Model& model, const Request& request) {
    const Coverage coverage = coverageOfLines(model, request);
    std::int64_t newest = 0;
    for (const Run& run : model.runs()) {
        if (std::ranges::count(coverage.runs, model.referenceTo(run)) > 0) {
            newest = std::max(newest, run.start.unixTime);
        }
    }
    return {coberturaOf(coverage, findProject(), newest), coverage.warnings};
}

Exported writeHtml(const Model& model, const Request& request) {
    const Coverage coverage = coverageOf(model, request);
    return {htmlOf(coverage, findProject()), coverage.warnings};
}

template <ImageFormat Format>
std::string showImage(const Chart& chart, const Viewing& viewing) {
    return imageOf(chart, Format, viewing);
}

std::string showCsv(const Chart& chart, const Viewing& /*viewing*/) {
    return csvOf(chart);
}

constexpr auto table = std::to_array<ExportFormat>({
    {"lcov", "coverage", "a tracefile with branches, for genhtml and most services", writeLcov},
    {"cobertura", "coverage", "XML, for Jenkins, GitLab and Azure", writeCobertura},
    {"html", "coverage", "one web page with the annotated source", writeHtml},
    {"svg", "", "a chart for web pages, with text that can be searched", nullptr,
     showImage<ImageFormat::svg>},
    {"png", "", "a chart as pixels", nullptr, showImage<ImageFormat::png>},
    {"pdf", "", "a chart for print", nullptr, showImage<ImageFormat::pdf>},
    {"csv", "", "the numbers of a chart", nullptr, showCsv},
    {"folded", "", "a line for each stack, for flamegraph.pl and speedscope", writeFolded},
    {"pprof", "", "a profile for pprof", writePprof},
    {"callgrind", "", "a profile for KCachegrind and callgrind_annotate", writeCallgrind},
    {"chrome", "", "a trace over time, for Perfetto and chrome://tracing", writeChrome},
});

// Also one that is damaged, or of a later format.
bool isDatafile(const std::string& path) {
    const Descriptor file = Descriptor::open(path, O_RDONLY);
    if (readAt(file, 0, syncPrefix.size()) == syncPrefix) return true;
    try {
        return !DatafileReader(path).frames().empty();
    } catch (const Error&) {
        return false;
    }
}

}  // namespace

std::span<const ExportFormat> exportFormats() {
    return table;
}

Exported exportAs(const ExportFormat& format, const Model& model, Request request) {
    if (request.query.empty()) request.query = format.query;
    if (!format.query.empty() && request.query != format.query) {
        throw UsageError(fmt::format("{} holds {}, not {}; leave out -q", format.name, format.query,
                                     request.query));
    }
    if (format.write != nullptr) return format.write(model, request);
    const Chart chart = makeChart(model, request);
    return {format.show(chart, {}), chart.heading.warnings};
}

void saveExport(const std::string& path, std::string_view bytes) {
    namespace fs = std::filesystem;
    std::error_code failure;
    const fs::file_status status = fs::status(path, failure);
    if (fs::is_regular_file(status) && isDatafile(path)) {
        throw Error(path + " is a datafile, and an export would destroy it; choose another name");
    }
    if (!fs::exists(status) || fs::is_regular_file(status)) return replaceFile(path, bytes);
    const Descriptor stream = Descriptor::open(path, O_WRONLY | O_NOCTTY);
    withContext(path, [&] { stream.writeAll(bytes); });
}

}  // namespace pca
