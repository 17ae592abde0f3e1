// Runs in words, for headings and for lists of runs. All of it is printable.
#pragma once

#include <string>
#include <vector>

#include "analyzer/chart/chart.h"
#include "analyzer/model/run.h"

namespace pca {

// `Run 3 "baseline" (exit status 1): ./solver grid.dat`
std::string describeRun(const Run& run, const std::string& reference);

// The columns and rows of `pca runs`, in a chart that has nothing else.
Chart listRuns(const Model& model);

}  // namespace pca
