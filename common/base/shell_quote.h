// Words as a shell would have to be given them. The result is printable, and pasting it into bash,
// ksh or zsh gives back the same bytes.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace pca {

std::string shellQuote(std::string_view word);
std::string shellLine(const std::vector<std::string>& words);

}  // namespace pca
