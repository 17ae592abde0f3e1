#include "collector/record/names/own_images.h"

#include <algorithm>
#include <array>
#include <filesystem>
#include <string_view>

#include "common/datafile/mpi_records.h"

namespace pca {

// Not all of /usr: what is in /usr/local and /usr/src was built on the spot.
bool isInSystemDirectory(std::string_view path) {
    constexpr std::array<std::string_view, 14> directories{
        "/bin/",       "/sbin/",    "/lib/",       "/lib64/",       "/usr/bin/",
        "/usr/sbin/",  "/usr/lib/", "/usr/lib64/", "/usr/libexec/", "/usr/share/",
        "/usr/games/", "/snap/",    "/nix/store/", "[vdso]"};
    return std::ranges::any_of(directories, [&](auto start) { return path.starts_with(start); });
}

bool isMpiWrapper(const ElfFile& image) {
    return std::filesystem::path(image.path()).filename().native().starts_with(mpiWrapperName);
}

bool isUsersImage(const ElfFile& image, const std::vector<std::string>& given) {
    if (isMpiWrapper(image)) return false;
    return !isInSystemDirectory(image.path()) ||
           std::ranges::any_of(given, [&](const std::string& path) {
               std::error_code missing;
               return std::filesystem::equivalent(path, image.path(), missing);
           });
}

}  // namespace pca
