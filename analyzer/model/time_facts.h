// The loader of `cpu` and `elapsed`, which are two readings of the same slices of time.
#pragma once

#include "analyzer/model/profile_loader.h"

namespace pca {

Facts loadTimeFacts(std::span<const RunSource> sources, Profile& profile);

// "read", or "(no system call)".
std::string serviceUnderWay(unsigned service);

}  // namespace pca
