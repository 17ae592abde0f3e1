// Where the other parts of PCA are. All are found from the running executable, so the build tree
// works as it is, and an installed tree can be moved.
#pragma once

#include <string>

namespace pca {

// Each throws Error if the part is missing.
std::string siblingProgram(const std::string& name);
std::string windowFile(const std::string& name);   // compiled UIL, or X resources
std::string libraryFile(const std::string& name);  // a shared object
std::string optionalLibraryFile(const std::string& name, const std::string& cure);
std::string helpDirectory();

}  // namespace pca
