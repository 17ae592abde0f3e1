// The patterns of name_patterns.h, for the routines of a profile.
#pragma once

#include <string>
#include <string_view>

#include "analyzer/model/places.h"
#include "common/catalog/name_patterns.h"

namespace pca {

// The path of its module, or else of its image.
const std::string& homeOf(const Routine& routine, const Places& places);

bool matchesRoutine(const std::string& pattern, const Routine& routine, const Places& places);
bool matchesRoutineLoosely(const std::string& pattern, const Routine& routine);

// A pattern that matches only this text, or only this routine.
std::string literalPattern(std::string_view text);
std::string patternFor(const Routine& routine, const Places& places);

}  // namespace pca
