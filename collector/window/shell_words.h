// Splits what the user types into a field as a shell would.
#pragma once

#include <string>
#include <vector>

namespace pca {

// Quotes, wildcards, ~ and variables work as in a shell in `directory`. Nothing is ever run.
// The inverse of shellLine. Throws Error.
std::vector<std::string> shellWords(const std::string& text, const std::string& directory);

}  // namespace pca
