// A thread's latest walks of its stack. A walk is a pure function of the words that it reads, so
// one that starts at the same place has the same frames if those words are unchanged. They can all
// be compared at once, whereas a walk finds each from the one before.
#pragma once

#include <array>
#include <cstdint>

namespace pca::agent {

struct WalkMemo {
    static constexpr std::uint32_t mostWords = 60;

    struct Start {
        std::uint64_t pc;  // 0 while the memo is not valid
        std::uint64_t sp;
        std::uint64_t stackTop;
        std::uint64_t imageGeneration;

        bool operator==(const Start&) const = default;
    } start;
    bool usedBp;
    std::uint64_t bp;

    std::uint32_t readCount;
    std::uint32_t frameCount;
    std::uint64_t hash;  // of the frames; 0 until it is needed
    struct Read {
        std::uint64_t address;
        std::uint64_t word;
    };
    std::array<Read, mostWords> reads;
    std::array<std::uint64_t, mostWords> frames;
};

}  // namespace pca::agent
