// Decodes x86-64 code into the little that patching needs to know of it.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "collector/agent/range.h"

namespace pca {

// Bytes of an image, at the file's addresses.
struct Code {
    std::uint64_t address = 0;
    std::span<const std::uint8_t> bytes;

    agent::Range range() const { return {address, address + bytes.size()}; }
    // As much of `part` as is here.
    Code within(agent::Range part) const;
};

struct Instruction {
    enum class Kind : std::uint8_t {
        movable,  // does the same at another address, given a new ripOffset
        syscall,
        padding,
        returns,
        jumps,     // and never goes on to the next
        anchored,  // any other that must stay where it is
        unlikely,  // no compiler writes it, so it is probably data
    };

    std::uint64_t address = 0;
    std::uint8_t length = 1;
    Kind kind = Kind::unlikely;
    std::uint8_t ripOffset = 0;  // where in it a distance from rip is, or 0
    std::optional<std::uint64_t> target;

    std::uint64_t end() const { return address + length; }
};

// A linear sweep. A byte that begins no instruction becomes an unlikely one.
std::vector<Instruction> decode(const Code& code);

}  // namespace pca
