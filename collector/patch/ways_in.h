// Finds the places in each body that control can come to, other than from the instruction before.
//
// To miss one may break the program, since its bytes are then free for other uses. To imagine one
// only cuts a block needlessly.
#pragma once

#include <cstdint>
#include <vector>

#include "collector/patch/flow_graph.h"

namespace pca {

struct WaysIn {
    enum Mark : std::uint8_t { jumpedTo = 1, addressTaken = 2, landingPad = 4 };

    std::vector<std::uint8_t> marks;  // by instruction
    bool jumpsIndirectly = false;
};

// One for each body, which has its instructions. Refuses those that turn out to be unsafe.
std::vector<WaysIn> findWaysIn(const ElfFile& file, std::vector<Body>& bodies);

}  // namespace pca
