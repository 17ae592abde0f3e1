// Makes one ordinary run of the parts that its ranks wrote.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "common/datafile/writer.h"

namespace pca {

// The run is partial if a part is missing, damaged or has no end. Nothing is written if no part has
// begun. Throws Error only if `out` cannot be written.
void joinParts(const std::vector<std::string>& parts, RunId run, DatafileWriter& out);

// In seconds; 0 if the file has no run.
std::int64_t startOfRunIn(const std::string& datafile);

}  // namespace pca
