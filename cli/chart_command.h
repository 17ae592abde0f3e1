// What `pca report`, `source` and `tree` share: their options, and the way from a request to
// standard output.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "analyzer/chart/chart.h"
#include "cli/command_line.h"
#include "cli/terminal.h"

namespace pca {

enum class Format : std::uint8_t { histogram, table, csv, json };

double parsePercent(const std::string& text);  // throws UsageError

class ChartCommand {
public:
    // Declares the options.
    ChartCommand(CommandLine& line, ChartKind kind);
    ChartCommand(const ChartCommand&) = delete;
    ChartCommand& operator=(const ChartCommand&) = delete;

    Request& request() { return request_; }
    std::optional<Format> format() const { return format_; }

    // Makes the chart for text that the user gave no --top or --min for, and may limit its rows.
    using Fitting = std::function<Chart(const Model&, Request, const Terminal&)>;

    // Returns the exit status.
    int print(const std::vector<std::string>& files, const Fitting& fit);
    // Its two steps, for any chart: the first before any file is opened, as it throws UsageError.
    // `fitting` is the terminal if the chart may limit its rows, and else null.
    void check();
    int show(const std::function<Chart(const Request&, const Terminal* fitting)>& make);
    bool hasThreshold() const { return failUnder_.has_value(); }
    // The exit status that --fail-under gives, which it explains. Empty counts are no data.
    int judgeCoverage(const std::optional<PointCounts>& counts) const;

private:
    void declareData(CommandLine& line);
    void declareLayout(CommandLine& line);

    Request request_;
    std::optional<Format> format_;
    std::optional<double> failUnder_;
};

}  // namespace pca
