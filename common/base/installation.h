// Where the other parts of PCA are. All are found from the running executable, so the build tree
// works as it is, and an installed tree can be moved.
#pragma once

#include <string>

namespace pca {

inline constexpr const char* usualCure = "install PCA again";

// Each throws Error if the part is missing.
std::string siblingProgram(const std::string& name);
std::string windowFile(const std::string& name);  // compiled UIL, or X resources
std::string libraryFile(const std::string& name, const std::string& cure = usualCure);
std::string helpDirectory();

}  // namespace pca
