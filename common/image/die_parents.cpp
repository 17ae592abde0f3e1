#include "common/image/die_parents.h"

#include <dwarf.h>

#include <algorithm>

namespace pca {

// The children that have children, and the leaves that end a run of those.
const std::vector<Die>& DieParents::branchesOf(const Die& parent) {
    const auto [entry, isNew] = branches_.try_emplace(parent.identity());
    std::vector<Die>& branches = entry->second;
    if (isNew) {
        parent.forEachChild([&](const Die& child) {
            if (child.hasChildren() || (!branches.empty() && branches.back().hasChildren())) {
                branches.push_back(child);
            }
        });
        remembered_ += branches.capacity();
    }
    return branches;
}

std::optional<Die> DieParents::scopeOf(const Die& entry) {
    const Die declaration = entry.last(DW_AT_abstract_origin).last(DW_AT_specification);
    std::optional<Die> scope;
    std::optional<Die> current = declaration.root();
    while (current) {
        const std::vector<Die>& branches = branchesOf(*current);
        const auto after =
            std::ranges::upper_bound(branches, declaration.identity(), {}, &Die::identity);
        if (after == branches.begin()) break;
        const Die& branch = *(after - 1);
        if (branch.identity() == declaration.identity() || !branch.hasChildren()) break;
        if (branch.tag() != DW_TAG_lexical_block) scope = branch;
        current = branch;
    }
    return scope;
}

}  // namespace pca
