// Text from programs and their users may hold any bytes. These make it safe to show.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace pca {

// Valid UTF-8 on one line, with nothing that a terminal would obey: a control character becomes
// "\x1b" or "\u202e". A byte that is no part of a UTF-8 character is read as Latin-1.
std::string printable(std::string_view bytes);

// The rest take printable text.

// How many columns of a terminal it fills.
std::size_t displayWidth(std::string_view text);

// As much of its start, or its end, as fits in `width` columns.
std::string_view firstColumns(std::string_view text, std::size_t width);
std::string_view lastColumns(std::string_view text, std::size_t width);

// Breaks printable text at spaces, and inside a word only if that is longer than a line.
std::vector<std::string> wrap(std::string_view text, std::size_t width);

}  // namespace pca
