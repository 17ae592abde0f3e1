// Numbers keys in the order in which they first come. It is asked once for each of millions of
// calls, for which std::unordered_map is five times too slow.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <cstring>
#include <type_traits>
#include <vector>

namespace pca {

template <class Key>
class CodeTable {
    static_assert(std::has_unique_object_representations_v<Key> && sizeof(Key) % 8 == 0);

public:
    std::uint32_t codeOf(const Key& key) {
        std::uint32_t& slot = slotOf(key);
        return slot == vacant ? add(key, slot) : slot;
    }

    const std::vector<Key>& keys() const { return keys_; }  // by code

private:
    static constexpr std::uint32_t vacant = ~0U;

    std::uint32_t& slotOf(const Key& key) {
        constexpr std::uint64_t golden = 0x9e3779b97f4a7c15;
        std::uint64_t hash = 0;
        for (const auto word : std::bit_cast<std::array<std::uint64_t, sizeof key / 8>>(key)) {
            hash = (std::rotl(hash, 29) ^ word) * golden;
        }
        for (std::size_t at = hash >> shift_;; ++at) {
            std::uint32_t& slot = slots_[at & (slots_.size() - 1)];
            if (slot == vacant || std::memcmp(&keys_[slot], &key, sizeof key) == 0) return slot;
        }
    }

    [[gnu::noinline]] std::uint32_t add(const Key& key, std::uint32_t& slot) {
        slot = keys_.size();
        keys_.push_back(key);
        if (4 * keys_.size() > slots_.size()) {
            slots_.assign(2 * slots_.size(), vacant);
            --shift_;
            for (std::uint32_t i = 0; i < keys_.size(); ++i) slotOf(keys_[i]) = i;
        }
        return keys_.size() - 1;
    }

    std::vector<Key> keys_;
    std::vector<std::uint32_t> slots_ = std::vector<std::uint32_t>(256, vacant);
    unsigned shift_ = 64 - 8;
};

}  // namespace pca
