// The loader of `counts` and `coverage`, which are readings of the same counters.
#pragma once

#include <vector>

#include "analyzer/model/counted_builds.h"
#include "analyzer/model/stack_loader.h"

namespace pca {

struct CountLoading {
    const CountedBuilds& builds;
    std::span<const RunSource> sources;
    const Needs& needs;
    PlaceNamer& namer;
    StackLoader& stacks;
    Profile& profile;
};

// Fills the profile's facts for those readings, and for `calls` what was not probed. Their nodes
// have the passing numbers of `stacks`. Returns Places::parts.
std::vector<CodePart> loadCountFacts(const CountLoading& loading);

}  // namespace pca
