// Which image, module and routine of one profile is which of another's, across builds, renamed
// files and moved directories. No two have the same counterpart.
#pragma once

#include <cstdint>
#include <vector>

#include "analyzer/model/profile.h"

namespace pca {

// Each is by index in the first profile's Places: the index in the second's, or noIndex.
struct Counterparts {
    std::vector<std::uint32_t> images;
    std::vector<std::uint32_t> modules;
    std::vector<std::uint32_t> routines;
    bool rebuilt = false;  // their images are not all the same
};

Counterparts findCounterparts(const Profile& from, const Profile& to);

}  // namespace pca
