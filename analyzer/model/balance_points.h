// Whom to blame for waiting, by the method of HPCToolkit's MPI blame shifting.
//
// Where all ranks take about equally long, the slack of some has been soaked up by waiting. So the
// deepest such routine above a wait is the one whose work is unevenly shared.
#pragma once

#include <span>
#include <vector>

#include "analyzer/model/places.h"
#include "analyzer/model/stack_tree.h"

namespace pca {

// Time of a stack's own. There may be several for one stack and rank.
struct RankTime {
    Node node = 0;
    std::uint32_t rank = 0;  // any number that tells ranks apart
    double time = 0;
};

// By site: whether it is in PCA's wrapper, which stands for MPI.
std::vector<bool> findMpiSites(const Places& places);

// By node: the deepest balance point of its stack, or its outermost frame if there is none. Stacks
// with the same routines are one node of the merged tree. The ranks are those that `times` has.
std::vector<Node> findBalancePoints(const StackTree& stacks, const Places& places,
                                    std::vector<RankTime> times);

}  // namespace pca
