// Two sets of runs in one chart: a histogram, a table, annotated source or a call tree.
//
// The chart has the shape of the plain one, with its own columns. Each row has `changes`, and each
// total a `change`. Rows that only BASE has are there too, with BASE's keys and amounts of 0.
#pragma once

#include <string>
#include <vector>

#include "analyzer/chart/chart.h"

namespace pca {

// Both sides can have the same model, but one that has its own keeps its profile between charts.
struct Side {
    const Model* model = nullptr;
    std::vector<std::string> runs;  // as in Request; if empty, the request's
};

// Throws as makeChart does, and UsageError for what cannot be compared.
Chart compareCharts(const Side& base, const Side& next, const Request& asked);

// "FILE" or "FILE:RUN[,RUN]", as `pca diff` takes a side.
struct SideOperand {
    std::string path;
    std::vector<std::string> runs;
};
SideOperand parseSide(const std::string& text);

// The `pca diff` command that prints the same chart, quoted for a shell.
std::string diffCommandLineOf(const Side& base, const Side& next, const Request& request);

}  // namespace pca
