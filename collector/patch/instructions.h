// Decodes x86-64 code into the little that patching needs to know of it.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "collector/agent/range.h"
#include "common/image/elf_file.h"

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
        branches,  // on the flags
        calls,
        traps,
        marker,  // says that an indirect jump may land here
        setsGs,
        anchored,  // any other that must stay where it is
        unlikely,  // no compiler writes it, so it is probably data
    };
    // What it does to those flags that incrementing a counter would change.
    enum class Flags : std::uint8_t { untouched, read, overwritten };

    std::uint64_t address = 0;
    std::uint64_t target = 0;     // of a direct jump, branch or call
    std::uint64_t reference = 0;  // the fixed address of its memory operand
    std::uint64_t constant = 0;   // another operand that is wide enough to be an address
    std::uint8_t length = 1;
    Kind kind = Kind::unlikely;
    Flags flags = Flags::untouched;
    std::uint8_t ripOffset = 0;  // where in it a distance from rip is, or 0
    std::uint8_t modrmOffset = 0;
    std::uint8_t condition = 0;  // of a branch, as its opcode has it
    bool accessesMemory = false;
    bool accessesReference = false;

    std::uint64_t end() const { return address + length; }
    bool goesOn() const {
        return kind != Kind::jumps && kind != Kind::returns && kind != Kind::traps;
    }
};

// The loaded segment that holds the address; empty if there is none.
Code segmentAt(const ElfFile& file, std::uint64_t address);

// A linear sweep. A byte that begins no instruction becomes an unlikely one.
std::vector<Instruction> decode(const Code& code);

}  // namespace pca
