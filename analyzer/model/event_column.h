// The `event` viewpoint of every query.
#pragma once

#include "analyzer/model/profile_loader.h"

namespace pca {

// Gives all the profile's facts a column for the event that each row belongs to.
void addEvents(std::span<const RunSource> sources, Profile& profile);

// The code of the event that something belongs to which ends at this time.
std::uint32_t eventBefore(const std::vector<EventMark>& marks, Microseconds end);

}  // namespace pca
