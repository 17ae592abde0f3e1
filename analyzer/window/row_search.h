// Which rows of a chart have what the user typed.
#pragma once

#include "analyzer/chart/chart.h"

namespace pca {

// In its names or its source, in any letter case. Every row has the empty text.
bool hasText(const Chart& chart, const Row& row, const std::string& text);

}  // namespace pca
