// Reads a Cube profile, one metric at a time.
#pragma once

#include <string>

#include "analyzer/import/run_draft.h"

namespace pca {

// The frames of its run. Throws Error.
std::string framesOfProfile(const Origin& origin);

}  // namespace pca
