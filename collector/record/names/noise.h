// Finds the codepaths and branches that are the compiler's own, which no test should have to cover.
#pragma once

#include <vector>

#include "collector/record/names/callees.h"
#include "collector/record/names/placed_body.h"

namespace pca {

// By block.
struct Noise {
    std::vector<bool> blocks;
    std::vector<bool> branches;
};

Noise findNoise(const PlacedBody& body, const Callees& callees);

}  // namespace pca
