// The options of `pca export` that choose a chart, for the formats that can hold any.
#pragma once

#include "analyzer/export/formats.h"
#include "cli/chart_command.h"

namespace pca {

class ExportedChart {
public:
    explicit ExportedChart(CommandLine& line);  // declares the options
    ExportedChart(const ExportedChart&) = delete;
    ExportedChart& operator=(const ExportedChart&) = delete;

    // Both throw UsageError for options that do not go together.
    void check(const ExportFormat& format) const;
    Exported exportAs(const ExportFormat& format, const Model& model, ChartCommand& command) const;

private:
    Request requestOf(ChartCommand& command) const;

    std::optional<std::string> chart_;
    std::optional<std::string> element_;
    std::optional<std::string> base_;
    std::optional<std::string> search_;
    std::optional<std::string> zoom_;
    std::optional<double> messageShare_;
    bool callers_ = false;
};

}  // namespace pca
