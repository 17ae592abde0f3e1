// PCA's directories in the user's home, as the XDG Base Directory Specification places them.
#pragma once

#include <optional>
#include <string>

namespace pca {

// Each is made if need be. Nothing if there is no home, or if somebody else could write there.
std::optional<std::string> cacheDirectory();
std::optional<std::string> dataDirectory();
std::optional<std::string> stateDirectory();

}  // namespace pca
