// Finds an image's `syscall` instructions, and room near each for a five-byte jump.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "collector/patch/frame_index.h"
#include "collector/patch/instructions.h"

namespace pca {

// Either the jump overwrites the site and the neighbours that move to its stub, or it lies in
// padding nearby, an island, and a two-byte jump leads there.
struct CallSite {
    std::uint64_t address = 0;
    std::vector<Instruction> before;
    std::vector<Instruction> after;
    std::optional<std::uint64_t> island;
    bool isCopied = false;  // its copy jumps to the island, from any distance
};

struct CallSites {
    std::vector<std::uint64_t> copied;  // given, in order, and passed over
    std::vector<CallSite> patchable;
    std::size_t left = 0;  // with no room; their calls go unseen
    bool setsGs = false;   // a `wrgsbase` does without the kernel what the agent must not miss
};

// Adds those in `code`, which holds nothing but what the linker took for instructions.
void findCallSites(const Code& code, const FrameIndex& frames, CallSites& found);

}  // namespace pca
