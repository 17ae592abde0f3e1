// Cuts an image's routines into codepaths, and finds those that cannot be rewritten safely.
#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <vector>

#include "collector/agent/range.h"
#include "collector/patch/instructions.h"
#include "common/datafile/count_records.h"
#include "common/image/elf_file.h"

namespace pca {

// Rises whenever the same file would be cut differently. It is part of a CodeKey.
inline constexpr std::uint32_t flowGraphVersion = 2;

// Where one body lies, in file addresses: the part with its entry first, then any cold parts.
using BodyExtent = std::vector<agent::Range>;

struct Block {
    std::uint32_t first = 0;  // in Body::instructions
    std::uint32_t count = 0;
    Exit exit = Exit::fallsThrough;
    std::uint64_t target = 0;   // of a direct exit; else 0
    bool landingPad = false;    // the unwinder enters here
    bool addressTaken = false;  // an indirect jump may, or code outside the body
};

struct Body {
    BodyExtent extent;
    std::optional<Probing> refusal;         // it then has no blocks
    std::vector<Instruction> instructions;  // part by part
    // In the same order. Padding that nothing reaches is in none, so a block runs on into the next
    // only if that begins where it ends.
    std::vector<Block> blocks;
    // It takes a label's address, and so may jump to any distance from there.
    bool computesLabels = false;
    std::uint8_t preamble = 0;  // bytes at its entry that must stay, and only lead past themselves

    std::uint64_t entry() const { return extent.front().start; }
    bool holds(std::uint64_t address) const {
        return std::ranges::any_of(extent,
                                   [&](agent::Range part) { return part.contains(address); });
    }
    bool makesSystemCalls() const {
        return std::ranges::count(instructions, Instruction::Kind::syscall, &Instruction::kind) !=
               0;
    }
    std::uint64_t startOf(const Block& block) const { return instructions[block.first].address; }
    const Instruction& lastOf(const Block& block) const {
        return instructions[block.first + block.count - 1];
    }
};

// The parts of `extents` must not overlap. The result is in the same order.
std::vector<Body> buildFlowGraphs(const ElfFile& file, const std::vector<BodyExtent>& extents);

}  // namespace pca
