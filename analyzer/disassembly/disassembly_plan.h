// The defaults of a disassembly: which data it shows, and of what.
#pragma once

#include <string>

#include "analyzer/query/selection.h"

namespace pca {

// Counts and coverage are both read as the executions of codepaths. Throws as makePlan does.
Plan planDisassembly(const Model& model, Request request);

// As an element: of those with a name, the one with the most of its own. Throws Error.
std::string hottestRoutine(Selection& selection);

}  // namespace pca
