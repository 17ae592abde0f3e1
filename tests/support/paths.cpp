#include "tests/support/paths.h"

#include <filesystem>

namespace pca::test {

std::string sourcePath(const std::string& relative) {
    return std::filesystem::canonical(PCA_SOURCE_TREE) / relative;
}

std::string buildPath(const std::string& relative) {
    return std::filesystem::canonical(PCA_BUILD_TREE) / relative;
}

}  // namespace pca::test
