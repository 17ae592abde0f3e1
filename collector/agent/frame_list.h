// Collects a stack's addresses in bounded room.
//
// Only recursion makes a stack outgrow it. So past a certain depth each call site is kept once and
// its repeats are left out, which keeps every routine on the stack and its inclusive time right.
#pragma once

#include <array>
#include <cstdint>

#include "collector/agent/records.h"

namespace pca::agent {

class FrameList {
public:
    static constexpr std::uint32_t keptInFull = mostFrames - 1024;

    // `frames` has room for mostFrames.
    explicit FrameList(std::uint64_t* frames) : frames_(frames) {}

    std::uint32_t size() const { return size_; }

    // False if there is no room.
    bool add(std::uint64_t address) {
        if (size_ >= keptInFull && isRepeat(address)) {
            if (frames_[size_ - 1] == omittedFrames) return true;
            address = omittedFrames;
        }
        frames_[size_++] = address;
        return size_ < mostFrames;
    }

private:
    // Notes a new address as the next frame.
    bool isRepeat(std::uint64_t address) {
        if (size_ == keptInFull) seen_.fill(0);
        for (std::size_t probe = address * 0x9e3779b97f4a7c15 >> 32;; ++probe) {
            std::uint16_t& position = seen_[probe % seen_.size()];
            if (position == 0) {
                position = size_;
                return false;
            }
            if (frames_[position] == address) return true;
        }
    }

    std::uint64_t* frames_;
    std::uint32_t size_ = 0;
    std::array<std::uint16_t, std::size_t{2} * (mostFrames - keptInFull)> seen_;  // cleared late
};

}  // namespace pca::agent
