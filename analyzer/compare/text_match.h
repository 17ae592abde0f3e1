// Where the lines of a text are after it was edited.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace pca {

// By line of `before`, from 0: its number in `after`, from 1, or 0 if it is gone. Indentation does
// not matter. Lines that were replaced by as many others, or by much the same, are taken for
// edited and stay paired.
std::vector<std::uint32_t> matchLines(const std::vector<std::string>& before,
                                      const std::vector<std::string>& after);

std::string_view unindented(std::string_view line);

}  // namespace pca
