// Fitting names into little room.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace pca {

// A printable name in at most `width` columns. Template arguments go first, then parameters, then
// outer scopes, and then the middle, since the end of a name or a path says most.
std::string shorten(std::string_view name, std::size_t width);

}  // namespace pca
