// From a run's ids to a profile's indexes. Ids are nearly consecutive, so this is an array; but one
// wild id in a file must not cost gigabytes.
#pragma once

#include <cstdint>
#include <unordered_map>
#include <vector>

namespace pca {

class IdMap {
public:
    // `dangling` is what an id that was never set leads to.
    explicit IdMap(std::uint32_t dangling) : dangling_(dangling) {}

    void set(std::uint32_t id, std::uint32_t index) {
        if (id >= arrayLimit) {
            beyond_[id] = index;
            return;
        }
        if (id >= array_.size()) array_.resize(id + 1, dangling_);
        array_[id] = index;
    }

    std::uint32_t operator[](std::uint32_t id) const {
        if (id < array_.size()) return array_[id];
        const auto found = beyond_.find(id);
        return found == beyond_.end() ? dangling_ : found->second;
    }

    // Each index i becomes newIndex[i].
    void renumber(const std::vector<std::uint32_t>& newIndex) {
        dangling_ = newIndex[dangling_];
        for (std::uint32_t& index : array_) index = newIndex[index];
        for (auto& [id, index] : beyond_) index = newIndex[index];
    }

private:
    static constexpr std::uint32_t arrayLimit = 1U << 24;

    std::uint32_t dangling_;
    std::vector<std::uint32_t> array_;
    std::unordered_map<std::uint32_t, std::uint32_t> beyond_;
};

}  // namespace pca
