#include "analyzer/model/scale.h"

namespace pca {

Scale::Scale(std::vector<std::uint64_t> starts, const Cuts& cuts) : starts_(std::move(starts)) {
    starts_.push_back(0);
    starts_.insert(starts_.end(), cuts.at.begin(), cuts.at.end());
    std::ranges::sort(starts_);
    starts_.erase(std::unique(starts_.begin(), starts_.end()), starts_.end());
}

Scale Scale::inPowersOfTwo(const Cuts& cuts) {
    std::vector<std::uint64_t> starts;
    for (std::uint64_t power = 1; power != 0; power <<= 1U) starts.push_back(power);
    return {std::move(starts), cuts};
}

void EvenScaleBuilder::add(std::uint64_t first, std::uint64_t last) {
    first = std::max(first, cuts_.lowest);
    last = std::min(last, cuts_.highest);
    if (first > last) return;
    while ((last >> shift_) - (first >> shift_) >= mostRanges) widen();
    const std::uint64_t start = first >> shift_;
    for (std::uint64_t i = 0; i <= (last >> shift_) - start; ++i) used_.insert(start + i);
    while (used_.size() > mostRanges) widen();
}

void EvenScaleBuilder::widen() {
    std::unordered_set<std::uint64_t> halved;
    for (const std::uint64_t range : used_) halved.insert(range / 2);
    used_ = std::move(halved);
    ++shift_;
}

Scale EvenScaleBuilder::finish() const {
    std::vector<std::uint64_t> starts;
    for (const std::uint64_t range : used_) {
        starts.push_back(range << shift_);
        if (!used_.contains(range + 1)) starts.push_back((range + 1) << shift_);
    }
    return {std::move(starts), cuts_};
}

}  // namespace pca
