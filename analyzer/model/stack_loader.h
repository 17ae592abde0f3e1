// Joins the stacks of runs into one StackTree, with a frame for each inlined routine.
#pragma once

#include <set>
#include <utility>
#include <vector>

#include "analyzer/model/id_map.h"
#include "analyzer/model/place_namer.h"
#include "analyzer/model/stack_tree.h"

namespace pca {

class StackLoader {
public:
    explicit StackLoader(PlaceNamer& namer);

    // With `ofEntries`, each frame is a routine's entry. Until finish(), nodes have passing
    // numbers.
    void addRun(const std::vector<ImageUse>& images, std::vector<Stacks> parts, bool ofEntries);
    Node nodeOf(std::size_t run, StackId stack) const { return nodeOfStack_[run][stack]; }
    // Whether it ends in the split-off rest of a routine, which is not called but only gone on
    // with.
    bool goesOn(std::size_t run, StackId stack) const { return goingOn_.contains({run, stack}); }
    Node addFrame(Node parent, std::uint32_t site) { return addFrames(parent, {site, 1}); }
    Node parentOf(Node node) const { return parent_[node]; }
    std::uint32_t siteOf(Node node) const { return site_[node]; }

    struct Result {
        StackTree tree;
        std::vector<IdMap> nodeOfStack;  // by run
        std::vector<Node> renumbered;    // by passing number
    };
    Result finish() &&;

private:
    Node addFrames(Node parent, SiteRange sites);

    PlaceNamer& namer_;
    std::vector<Node> parent_;
    std::vector<std::uint32_t> site_;
    std::vector<IdMap> nodeOfStack_;
    std::set<std::pair<std::size_t, StackId>> goingOn_;
    Node emptyStack_;
    Node lostStack_;
};

}  // namespace pca
