// Where an image's run-time library keeps what it knows of a thread. As for a debugger, that is
// read from what the image itself says, so no version's layout is assumed.
#pragma once

#include <cstdint>
#include <optional>

#include "common/image/elf_file.h"

namespace pca {

// Offsets in GNAT's task control block.
struct AdaTaskLayout {
    std::uint64_t parent = 0;
    std::uint64_t priority = 0;
    std::uint64_t name = 0;
    std::uint64_t nameLength = 0;
    std::uint64_t thread = 0;
    std::uint64_t body = 0;
};

struct ThreadRuntime {
    // In glibc's thread descriptor, if the image holds pthread_create.
    std::optional<std::uint32_t> startRoutineAt;
    // If the image creates Ada tasks, and has debug information.
    std::optional<AdaTaskLayout> adaTasks;
};

ThreadRuntime findThreadRuntime(const ElfFile& image);

}  // namespace pca
