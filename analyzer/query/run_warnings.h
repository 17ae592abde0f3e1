// What a reader must be warned of: partial runs, damage, filters that name nothing, stale entries.
#pragma once

#include <string>
#include <vector>

#include "analyzer/query/selection.h"

namespace pca {

std::vector<std::string> warningsOf(const Selection& selection);

}  // namespace pca
