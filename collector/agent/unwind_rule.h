// How to get from one instruction to its caller's frame, in one word that is cheap to cache.
//
// DWARF can restore every register. Finding callers needs only those that a frame's address (the
// CFA) is ever based on after a call: rsp, rbp and, in the dynamic linker, rbx.
#pragma once

#include <cstdint>

#include "collector/agent/frame_tables.h"

namespace pca::agent {

namespace column {
inline constexpr unsigned rbx = 3, rbp = 6, rsp = 7, returnAddress = 16;
}

struct UnwindRule {
    enum class Kind : std::uint32_t {
        none,
        direct,    // CFA = base + offset
        indirect,  // CFA = *(base + offset) + 8 * addend, in a frame that realigns the stack
        signalFrame,
        outermost,
    };
    // A register is saved this many words below the CFA, or else:
    static constexpr unsigned unchanged = 0, whereRbpPoints = 511;

    UnwindRule(Kind kind = Kind::none) : kind(kind) {}

    std::int32_t offset = 0;
    Kind kind : 3;
    std::uint32_t base : 4 = column::rsp;
    std::uint32_t addend : 2 = 0;
    std::uint32_t rbp : 9 = unchanged;
    std::uint32_t rbx : 9 = unchanged;
    std::uint32_t returnColumn : 5 = column::returnAddress;  // another if it is in a register
};
static_assert(sizeof(UnwindRule) == sizeof(std::uint64_t));

UnwindRule findUnwindRule(const FrameTables& tables, std::uint64_t pc);

}  // namespace pca::agent
