// Which image's code lies where in one address space. A fork copies it.
#pragma once

#include <map>
#include <memory>

#include "collector/agent/range.h"
#include "common/base/address.h"

namespace pca {

class Image;

struct Mapping {
    agent::Range code;  // in the process
    LoadBias bias;
    std::shared_ptr<Image> image;
};

class AddressMap {
public:
    // It takes the place of any that it overlaps.
    void add(Mapping mapping) {
        remove(mapping.code);
        byEnd_.emplace(mapping.code.end, std::move(mapping));
    }

    void remove(agent::Range memory) {
        auto next = byEnd_.upper_bound(memory.start);
        while (next != byEnd_.end() && next->second.code.overlaps(memory))
            next = byEnd_.erase(next);
    }

    const Mapping* find(TargetAddress address) const {
        const auto found = byEnd_.upper_bound(number(address));
        const bool inside = found != byEnd_.end() && found->second.code.contains(number(address));
        return inside ? &found->second : nullptr;
    }

private:
    std::map<std::uint64_t, Mapping> byEnd_;
};

}  // namespace pca
