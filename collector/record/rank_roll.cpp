#include "collector/record/rank_roll.h"

#include <fmt/core.h>

#include "common/mpi/rank_list.h"

namespace pca {

void RankRoll::notePresent(const RankInfo& rank) {
    World& world = worlds_[rank.world];
    world.size = rank.size;
    world.present.insert(rank.rank);
}

void RankRoll::noteUnfinalized(const RankInfo& rank) {
    unfinalized_.insert(rank.rank);
}

std::string RankRoll::shortfall(bool isPart) const {
    if (isPart) return unfinalized_.empty() ? "" : "the program ended without MPI_Finalize";
    for (const auto& [key, world] : worlds_) {
        if (world.present.size() >= world.size) continue;
        return fmt::format(
            "it has {} of {} ranks; for those on other nodes, put the launcher before pca collect",
            world.present.size(), world.size);
    }
    if (unfinalized_.empty()) return {};
    return listOfRanks({unfinalized_.begin(), unfinalized_.end()}) + " ended without MPI_Finalize";
}

}  // namespace pca
