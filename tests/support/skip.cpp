#include "tests/support/skip.h"

#include <cppunit/Asserter.h>
#include <unistd.h>

#include <cstdlib>
#include <filesystem>
#include <sstream>

namespace pca::test {
namespace {

std::string variable(const char* name) {
    const char* value = std::getenv(name);
    return value != nullptr ? value : "";
}

}  // namespace

bool isInCi() {
    return variable("CI") == "true";
}

void skip(const std::string& reason) {
    if (isInCi()) CppUnit::Asserter::fail("CI skips no test: " + reason);
    throw Skipped(CppUnit::Message(reason));
}

std::string requireTool(const std::string& name) {
    std::istringstream directories(variable("PATH"));
    for (std::string directory; std::getline(directories, directory, ':');) {
        const std::filesystem::path path = std::filesystem::path(directory) / name;
        if (access(path.c_str(), X_OK) == 0) return path;
    }
    skip(name + " is not installed");
}

std::string requireFile(const std::string& path) {
    if (!std::filesystem::exists(path)) skip(path + " is missing");
    return path;
}

}  // namespace pca::test
