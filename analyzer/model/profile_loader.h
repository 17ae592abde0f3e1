// Decodes runs into a Profile: first what all queries share, then each kind of facts.
#pragma once

#include <set>
#include <span>
#include <string_view>
#include <vector>

#include "analyzer/model/id_map.h"
#include "analyzer/model/open_datafile.h"
#include "analyzer/model/profile.h"

namespace pca {

// Where one run's frames are, and what its ids became.
struct RunSource {
    const OpenDatafile* file = nullptr;
    IdMap threads;
    IdMap stacks;
};

// `sources` is parallel to Profile::runs, in which a loader also notes what it learns of each run.
using FactLoader = Facts (*)(std::span<const RunSource> sources, Profile& profile);

FactLoader factLoaderOf(std::string_view query);

Profile loadProfile(std::span<const OpenDatafile> files, const std::vector<const Run*>& runs,
                    const std::set<FactLoader>& loaders);

}  // namespace pca
