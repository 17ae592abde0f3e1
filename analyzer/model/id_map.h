// From a run's ids to a profile's indexes. Ids are nearly consecutive, so this is an array; but it
// grows only with their number, since a wild id in a file must not cost memory.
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
        constexpr std::size_t slotsForEachId = 8;
        constexpr std::size_t slotsForAny = 256;
        if (id >= slotsForAny + slotsForEachId * ++count_) {
            beyond_[id] = index;
            return;
        }
        if (id >= array_.size()) array_.resize(std::size_t{id} + 1, dangling_);
        array_[id] = index;
        if (!beyond_.empty()) beyond_.erase(id);
    }

    std::uint32_t operator[](std::uint32_t id) const {
        if (id < array_.size() && array_[id] != dangling_) return array_[id];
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
    std::uint32_t dangling_;
    std::size_t count_ = 0;
    std::vector<std::uint32_t> array_;
    std::unordered_map<std::uint32_t, std::uint32_t> beyond_;
};

}  // namespace pca
