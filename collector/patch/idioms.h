// Sequences by which compilers and libraries mean more than their instructions say.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "collector/patch/flow_graph.h"

namespace pca {

// Also by a retpoline, in line or in a thunk.
bool isIndirectJump(const ElfFile& file, const Instruction& instruction);

// True if something else comes back to the instruction after this one: the agent after a system
// call, or the routine that splits a stack, past the `ret` that follows its call.
bool isResumedAfter(const ElfFile& file, std::span<const Instruction> instructions, std::size_t at);

// Position-independent code of the large model gives addresses as distances from this table.
std::uint64_t globalOffsetTable(const ElfFile& file);
// It finds the table from an address of its own. 0 in other code.
std::uint64_t largeModelAnchor(const Body& body, std::uint64_t offsetTable);

// Up to version 16, clang's -fsanitize=function opens a routine with a jump over the routine's
// type, which callers read. Its length, or 0.
std::uint8_t typePreambleOf(const Code& routine);

// Where each begins.
std::vector<std::uint64_t> restartableSequences(const ElfFile& file);

}  // namespace pca
