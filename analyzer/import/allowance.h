// How far a file may grow as it is unpacked. It keeps time and memory in proportion to the file,
// whatever sizes the file declares and however many layers of compression it has.
#pragma once

#include <fmt/core.h>

#include <cstdint>

#include "common/base/error.h"

namespace pca {

class Allowance {
public:
    explicit Allowance(std::uint64_t fileSize) : fileSize_(fileSize) {}

    // Before one thing of this size is put in memory. Both throw Error.
    void hold(std::uint64_t bytes) const {
        if (bytes > anyFile + heldForEachByte * fileSize_) refuse(bytes);
    }
    // Before this many more bytes are worked through.
    void pass(std::uint64_t bytes) {
        passed_ += bytes;
        if (passed_ > anyFile + passedForEachByte * fileSize_) refuse(passed_);
    }

private:
    static constexpr std::uint64_t anyFile = 64 << 20;
    static constexpr std::uint64_t heldForEachByte = 100;
    static constexpr std::uint64_t passedForEachByte = 1100;  // more than one deflate can reach

    [[noreturn]] void refuse(std::uint64_t bytes) const {
        throw Error(fmt::format(
            "its {} bytes would unpack to {} or more, which is out of all proportion for a profile",
            fileSize_, bytes));
    }

    std::uint64_t fileSize_;
    std::uint64_t passed_ = 0;
};

}  // namespace pca
