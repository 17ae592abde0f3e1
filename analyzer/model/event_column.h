// The `event` viewpoint of every query.
#pragma once

#include "analyzer/model/profile_loader.h"

namespace pca {

// Gives all the profile's facts a column for the event that each row belongs to.
void addEvents(std::span<const RunSource> sources, Profile& profile);

}  // namespace pca
