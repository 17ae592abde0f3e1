// The loader of `calls`, the dynamic call tree.
#pragma once

#include "analyzer/model/profile_loader.h"
#include "analyzer/model/stack_loader.h"

namespace pca {

// A recursive call gets a frame of its own under its caller, with nothing below it.
void addCalls(std::span<const RunSource> sources, StackLoader& stacks, Profile& profile,
              Facts& facts);

}  // namespace pca
