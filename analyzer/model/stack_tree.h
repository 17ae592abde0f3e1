// All the stacks of a profile as one forest. A node is a frame, and stands for the stack that ends
// in it. Nodes are in depth-first order, so a plain loop walks the forest however deep it is.
#pragma once

#include <cstdint>
#include <vector>

#include "common/datafile/records.h"

namespace pca {

using Node = std::uint32_t;

struct StackTree {
    std::vector<Node> parent;  // noIndex for an outermost frame
    std::vector<std::uint32_t> site;
    std::vector<std::uint32_t> depth;  // 0 for an outermost frame
    std::vector<std::uint8_t> whole;   // it was followed to its start
    std::vector<std::uint8_t> used;    // some fact has this stack

    Node size() const { return parent.size(); }
};

}  // namespace pca
