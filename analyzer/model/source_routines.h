// Routines as the source has them: the instances of a template are one.
#pragma once

#include <cstdint>
#include <vector>

#include "analyzer/model/place_namer.h"

namespace pca {

// By routine of the namer: the one that stands for it, which is itself if it has no fellows.
// Adds a routine without template arguments for each set of fellows.
std::vector<std::uint32_t> joinInstances(PlaceNamer& namer);

}  // namespace pca
