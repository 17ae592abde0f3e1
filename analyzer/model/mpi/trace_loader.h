// Loads the MPI calls of a profile's runs. It takes two steps, since the functions become frames
// before the tree of stacks is finished, and the time between calls needs the finished one.
#pragma once

#include <memory>
#include <span>

#include "analyzer/model/mpi/trace.h"
#include "analyzer/model/profile_loader.h"
#include "analyzer/model/stack_loader.h"

namespace pca {

class TraceLoader {
public:
    void decode(std::span<const RunSource> sources, PlaceNamer& namer, StackLoader& stacks,
                Profile& profile);
    void renumberNodes(const std::vector<Node>& renumbered);
    // The profile must have its facts of time by now.
    std::shared_ptr<const MpiTrace> finish(std::span<const RunSource> sources, Profile& profile);

private:
    std::shared_ptr<MpiTrace> trace_ = std::make_shared<MpiTrace>();
    Node unsampled_ = 0;
    Node unmeasured_ = 0;
};

}  // namespace pca
