// What lies where in one address space, outside its images. A fork copies it.
#pragma once

#include <cstddef>
#include <map>

#include "collector/agent/range.h"

namespace pca {

class RegionMap {
public:
    using Region = std::size_t;
    static constexpr Region heap = 0;  // all that is nothing else

    // Unmapping needs no word: what is mapped there next takes its place.
    void assign(agent::Range memory, Region region) {
        if (memory.start >= memory.end) return;
        const Region after = at(memory.end);
        starts_.erase(starts_.lower_bound(memory.start), starts_.upper_bound(memory.end));
        if (region != at(memory.start)) starts_[memory.start] = region;
        if (after != region) starts_[memory.end] = after;
    }

    Region at(std::uint64_t address) const {
        const auto next = starts_.upper_bound(address);
        return next == starts_.begin() ? heap : std::prev(next)->second;
    }

private:
    std::map<std::uint64_t, Region> starts_;
};

}  // namespace pca
