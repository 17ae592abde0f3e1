// Where things are, whatever directory a runner was started in. All results are absolute.
#pragma once

#include <string>

namespace pca::test {

std::string sourcePath(const std::string& relative);
std::string buildPath(const std::string& relative);

inline std::string pcaPath() {
    return buildPath("pca");
}

// One of tests/programs, as built.
inline std::string testProgram(const std::string& name) {
    return buildPath("tests/programs/" + name);
}

}  // namespace pca::test
