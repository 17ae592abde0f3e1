// Which ranks a run has seen, so that it can say what it lacks.
#pragma once

#include <map>
#include <set>
#include <string>

#include "common/datafile/mpi_records.h"

namespace pca {

class RankRoll {
public:
    void notePresent(const RankInfo& rank);
    void noteUnfinalized(const RankInfo& rank);

    // Why the run is partial; empty if it is not. A part need not have the other ranks.
    std::string shortfall(bool isPart) const;

private:
    struct World {
        std::uint32_t size = 0;
        std::set<std::uint32_t> present;
    };

    std::map<WorldKey, World> worlds_;
    std::set<std::uint32_t> unfinalized_;
};

}  // namespace pca
