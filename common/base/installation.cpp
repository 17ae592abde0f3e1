#include "common/base/installation.h"

#include <filesystem>

#include "common/base/error.h"
#include "installed_paths.h"

namespace pca {
namespace {

std::string findPart(const std::string& inBuildTree, const std::string& installed,
                     const std::string& cure = usualCure) {
    const auto directory = std::filesystem::read_symlink("/proc/self/exe").parent_path();
    std::error_code ignored;
    for (const std::string& relative : {installed, inBuildTree}) {
        const auto path = (directory / relative).lexically_normal();
        if (std::filesystem::exists(path, ignored)) return path;
    }
    throw Error((directory / installed).lexically_normal().string() + " is missing; " + cure);
}

}  // namespace

std::string siblingProgram(const std::string& name) {
    return findPart(name, name);
}

std::string windowFile(const std::string& name) {
    return findPart("uid/" + name, PCA_BIN_TO_LIB "/" + name);
}

std::string libraryFile(const std::string& name, const std::string& cure) {
    return findPart(name, PCA_BIN_TO_LIB "/" + name, cure);
}

std::string helpDirectory() {
    return findPart("help-topics", PCA_BIN_TO_DATA "/help");
}

}  // namespace pca
