#include "analyzer/query/own_code.h"

#include <algorithm>
#include <array>
#include <sstream>
#include <string_view>

#include "analyzer/query/pattern.h"
#include "common/image/toolchain_sources.h"

namespace pca {
namespace {

// These libraries lie wherever they were built or unpacked. But every stack passes through their
// start-up code, whose path gives the place away.
struct Library {
    std::string_view landmark;
    std::string_view directories;  // beside the landmark's; empty for all
};
constexpr auto libraries = std::to_array<Library>({
    {"runtime/proc.go", ""},
    {"csu/libc-start.c",
     "csu ctype debug dirent elf include io libio locale malloc math misc nptl posix setjmp signal "
     "socket stdio-common stdlib string sysdeps time wcsmbs"},
});

std::vector<std::string> libraryDirectories(const Places& places) {
    std::vector<bool> inOwnImage(places.modules.size());
    for (const Site& site : places.sites) {
        if (site.inOwnImage) inOwnImage[site.module] = true;
    }
    std::vector<std::string> directories;
    for (std::size_t i = 0; i < places.modules.size(); ++i) {
        const std::string& path = places.modules[i].path;
        for (const Library& library : libraries) {
            if (!inOwnImage[i] || !path.ends_with(library.landmark)) continue;
            const std::string root = path.substr(0, path.size() - library.landmark.size());
            if (library.directories.empty() && root.ends_with("/src/")) directories.push_back(root);
            std::istringstream names{std::string(library.directories)};
            for (std::string name; names >> name;) directories.push_back(root + name + "/");
        }
    }
    return directories;
}

enum class Verdict : std::uint8_t { never, inOwnImages, always };

}  // namespace

std::vector<bool> findOwnCode(const Places& places, const Request& request,
                              const Project& project) {
    const std::vector<std::string> directories = libraryDirectories(places);
    const auto judge = [&](const Module& module) {
        const auto covers = [&](const std::string& glob) {
            return matchesPathOrDirectory(glob, module.path);
        };
        if (module.standIn || std::ranges::any_of(request.excludes, covers)) return Verdict::never;
        if (std::ranges::any_of(request.includes, covers)) return Verdict::always;
        if (project.excludes(module.path)) return Verdict::never;
        if (project.includes(module.path)) return Verdict::always;
        const bool inLibrary = std::ranges::any_of(directories, [&](const std::string& directory) {
            return module.path.starts_with(directory);
        });
        return inLibrary || isToolchainSource(module.path) ? Verdict::never : Verdict::inOwnImages;
    };
    std::vector<Verdict> verdicts(places.modules.size());
    std::ranges::transform(places.modules, verdicts.begin(), judge);

    std::vector<bool> own;
    own.reserve(places.sites.size());
    for (const Site& site : places.sites) {
        const Verdict verdict = verdicts[site.module];
        own.push_back(verdict == Verdict::always ||
                      (verdict == Verdict::inOwnImages && site.inOwnImage));
    }
    return own;
}

}  // namespace pca
