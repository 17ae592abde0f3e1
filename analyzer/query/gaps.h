// What the exact queries could not see, and what to say when that is everything.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "analyzer/query/selection.h"

namespace pca {

// The routines of a selection that have a body without the probes it needs, for one reason.
struct Gap {
    Probing probing{};
    std::vector<std::uint32_t> routines;
};
std::vector<Gap> findGaps(Selection& selection);

std::string_view reasonFor(Probing probing);  // "holds data"

// Throws Error, with the cause and the cure, if the runs counted nothing that the series needs.
void requireProbes(const Plan& plan, const Series& series);
// The same, for a series of coverage that turned out to have no point.
[[noreturn]] void explainLackOfPoints(Selection& selection, const Series& series);

}  // namespace pca
