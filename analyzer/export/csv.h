// A chart as RFC 4180 CSV, in UTF-8. No cell holds a control character or starts a formula.
#pragma once

#include <string>

#include "analyzer/chart/chart.h"

namespace pca {

std::string csvOf(const Chart& chart);
std::string csvCellOf(const Field& field);

}  // namespace pca
