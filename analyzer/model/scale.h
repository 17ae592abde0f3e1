// Sizes, durations, blocks and pages have too many values for a code each, so they are cut into
// ranges. Filters add cuts of their own, which keeps them exact: no range straddles a bound.
#pragma once

#include <algorithm>
#include <cstdint>
#include <unordered_set>
#include <vector>

#include "analyzer/model/reading.h"

namespace pca {

class Scale {
public:
    Scale() = default;  // one range for all
    // A range begins at 0 and at each of these.
    Scale(std::vector<std::uint64_t> starts, const Cuts& cuts);
    static Scale inPowersOfTwo(const Cuts& cuts);

    std::uint32_t size() const { return starts_.size(); }
    std::uint64_t first(std::uint32_t range) const { return starts_[range]; }
    std::uint64_t last(std::uint32_t range) const {
        return range + 1 < size() ? starts_[range + 1] - 1 : ~std::uint64_t{0};
    }

    // Without branches, since it is asked for each call and its answers are in no order.
    std::uint32_t rangeOf(std::uint64_t value) const {
        std::uint32_t range = 0;
        for (std::uint32_t left = size(); left > 1; left -= left / 2) {
            range += starts_[range + left / 2] <= value ? left / 2 : 0;
        }
        return range;
    }

private:
    std::vector<std::uint64_t> starts_{0};
};

// Gives each value that occurs a range of its own. Where they are more than a chart can hold, it
// gives one to each 2, 4, 8... of them.
class EvenScaleBuilder {
public:
    static constexpr std::size_t mostRanges = 1U << 18U;

    explicit EvenScaleBuilder(const Cuts& cuts) : cuts_(cuts) {}

    void add(std::uint64_t first, std::uint64_t last);
    std::uint64_t width() const { return std::uint64_t{1} << shift_; }
    Scale finish() const;

private:
    void widen();

    const Cuts& cuts_;
    unsigned shift_ = 0;
    std::unordered_set<std::uint64_t> used_;
};

}  // namespace pca
