// Joins the stacks of runs into one StackTree, with a frame for each inlined routine.
#pragma once

#include <vector>

#include "analyzer/model/id_map.h"
#include "analyzer/model/place_namer.h"
#include "analyzer/model/stack_tree.h"

namespace pca {

class StackLoader {
public:
    explicit StackLoader(PlaceNamer& namer);

    void addRun(const std::vector<ImageUse>& images, std::vector<Stacks> parts);

    struct Result {
        StackTree tree;
        std::vector<IdMap> nodeOfStack;  // by run
    };
    Result finish() &&;

private:
    Node addFrames(Node parent, SiteRange sites);

    PlaceNamer& namer_;
    std::vector<Node> parent_;
    std::vector<std::uint32_t> site_;
    std::vector<IdMap> nodeOfStack_;
    Node emptyStack_;
    Node lostStack_;
};

}  // namespace pca
