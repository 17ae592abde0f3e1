// Reads an OTF2 trace, thread by thread.
#pragma once

#include <string>

#include "analyzer/import/run_draft.h"

namespace pca {

// The frames of its run. Throws Error.
std::string framesOfTrace(const Origin& origin);

}  // namespace pca
