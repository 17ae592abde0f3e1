// Reading the layout of source text.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace pca {

// Debug information says where a routine opens but not where it ends, so this goes by layout: the
// first line from `reached` on that closes something and is indented no more than the opening.
std::uint32_t endOfRoutine(const std::vector<std::string>& lines, std::uint32_t opening,
                           std::uint32_t reached);

}  // namespace pca
