// Coverage accumulates over runs, but what an earlier build ran says nothing of today's code.
#pragma once

#include <map>
#include <set>
#include <string>

#include "analyzer/model/model.h"

namespace pca {

// The runs with an own image that a later one of them found rebuilt, and that image's path.
std::map<const Run*, std::string> findOutdatedRuns(const Model& model,
                                                   const std::set<const Run*>& runs);

}  // namespace pca
