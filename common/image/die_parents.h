// DWARF links entries only downward and sideways. This finds a parent by descending from the unit's
// root, and remembers each level that it passes, so that none is walked twice.
#pragma once

#include <optional>
#include <unordered_map>
#include <vector>

#include "common/image/die.h"

namespace pca {

class DieParents {
public:
    // The namespace, type, module or routine that the entry is declared in. Blocks do not count.
    std::optional<Die> scopeOf(const Die& entry);

    std::size_t footprint() const { return remembered_ * sizeof(Die); }

private:
    const std::vector<Die>& branchesOf(const Die& parent);

    std::unordered_map<const void*, std::vector<Die>> branches_;
    std::size_t remembered_ = 0;
};

}  // namespace pca
