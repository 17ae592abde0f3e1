// The general registers and a signal's context, laid out as the kernel has them.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "collector/agent/layout.h"

namespace pca::agent {

struct Registers {
    std::uint64_t r8, r9, r10, r11, r12, r13, r14, r15;
    std::uint64_t rdi, rsi, rbp, rbx, rdx, rax, rcx, rsp, rip, flags;

    std::uint64_t byDwarfNumber(unsigned number) const {
        const std::array values{rax, rdx, rcx, rbx, rsi, rdi, rbp, rsp,
                                r8,  r9,  r10, r11, r12, r13, r14, r15};
        return values[number % values.size()];
    }
};
static_assert(offsetof(Registers, r12) == PCA_SAVED_R12 &&
              offsetof(Registers, rax) == PCA_SAVED_RAX &&
              offsetof(Registers, flags) == PCA_SAVED_FLAGS);

inline constexpr std::uint64_t redZone = 128;
inline constexpr std::uint64_t trapFlag = 0x100;  // SIGTRAP after each instruction

using SignalMask = std::uint64_t;

struct AltStack {
    std::uint64_t base;
    std::uint32_t flags;
    std::uint64_t size;
};

struct Context {
    std::uint64_t flags;
    std::uint64_t link;
    AltStack altStack;
    Registers registers;
    std::array<std::uint64_t, 5> faultDetails;
    std::uint64_t floatingPointState;

    // In words that the kernel reserves and leaves alone: a handler is shown the program's own pc,
    // and this says where the thread must really go on if the handler returns to it.
    struct Detour {
        std::uint64_t shownPc;
        std::uint64_t resumePc;
        std::uint32_t bytesPushed;  // the real stack pointer is this much lower
        std::uint32_t breaksCodepath;
        std::uint64_t shieldedFrames;
        std::uint64_t seal;
    } detour;
    std::array<std::uint64_t, 3> reserved;

    SignalMask mask;
};
static_assert(sizeof(Context) == 304);

}  // namespace pca::agent
