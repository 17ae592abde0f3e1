// Tells by its path the source that comes with a compiler or the system from the user's.
#pragma once

#include <string>

namespace pca {

bool isToolchainSource(const std::string& path);

}  // namespace pca
