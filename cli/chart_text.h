// A chart as lines of text, none wider than the terminal.
#pragma once

#include <string>

#include "analyzer/chart/chart.h"
#include "cli/terminal.h"

namespace pca {

std::string textOf(const Chart& chart, const Terminal& terminal, bool withBars);

}  // namespace pca
