// Charts and runs as JSON. It is plain ASCII whatever bytes the names hold, with a row a line.
#pragma once

#include <string>

#include "analyzer/chart/chart.h"

namespace pca {

std::string jsonOf(const Chart& chart);
std::string jsonOfRuns(const Model& model);
std::string jsonMemberOf(const Field& field);  // its name, a colon and its value
std::string jsonString(const std::string& bytes);

}  // namespace pca
