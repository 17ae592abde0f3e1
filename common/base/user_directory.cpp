#include "common/base/user_directory.h"

#include <sys/stat.h>
#include <unistd.h>

#include <cstdlib>
#include <filesystem>

namespace pca {
namespace {

namespace fs = std::filesystem;

// Under sudo, $HOME may be another user's, and is then left as it is.
bool makeOwnDirectory(const fs::path& path) {
    struct stat status {};
    if (stat(path.c_str(), &status) != 0) {
        if (!makeOwnDirectory(path.parent_path())) return false;
        mkdir(path.c_str(), S_IRWXU);
    }
    return stat(path.c_str(), &status) == 0 && status.st_uid == geteuid();
}

std::optional<std::string> userDirectory(const char* variable, const char* inHome) {
    const char* const given = std::getenv(variable);
    const char* const home = std::getenv("HOME");
    const bool isGiven = given != nullptr && given[0] == '/';
    if (!isGiven && (home == nullptr || home[0] != '/')) return std::nullopt;
    const fs::path path = (isGiven ? fs::path(given) : fs::path(home) / inHome) / "pca";
    struct stat status {};
    if (!makeOwnDirectory(path) || stat(path.c_str(), &status) != 0 ||
        (status.st_mode & (S_IWGRP | S_IWOTH)) != 0) {
        return std::nullopt;
    }
    return path;
}

}  // namespace

std::optional<std::string> cacheDirectory() {
    return userDirectory("XDG_CACHE_HOME", ".cache");
}

std::optional<std::string> dataDirectory() {
    return userDirectory("XDG_DATA_HOME", ".local/share");
}

std::optional<std::string> stateDirectory() {
    return userDirectory("XDG_STATE_HOME", ".local/state");
}

}  // namespace pca
