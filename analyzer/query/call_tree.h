// Stacks merged into a tree of routines, or of any other place.
//
// Recursion is folded: a run of frames that repeats at once, such as "a a" or "a b a b", is kept
// once. Every routine of a stack stays on its path, and the tree's depth does not grow with the
// depth of the recursion.
#pragma once

#include <optional>
#include <vector>

#include "analyzer/query/selection.h"
#include "analyzer/query/tally.h"

namespace pca {

struct Branch {
    enum class Kind : std::uint8_t {
        place,
        context,         // the top level, if the tree has a second viewpoint
        furtherCallers,  // where an inverted tree was too large to go on
    };
    Kind kind = Kind::place;
    bool recursive = false;
    Item item = 0;
    std::uint32_t parent = noIndex;  // an earlier branch
    std::vector<Sums> sums;          // by series
};

struct CallTree {
    std::vector<Branch> branches;
    std::vector<GrandTotal> totals;
};

CallTree buildCallTree(Selection& selection, Viewpoint place, std::optional<Viewpoint> context);

// From each charged place out to its callers. Only the top places have amounts of their own, so
// those still add up to the total. A caller's inclusive amount is the part that came through it.
CallTree invert(const CallTree& tree);

}  // namespace pca
