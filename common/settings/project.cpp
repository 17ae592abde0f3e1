#include "common/settings/project.h"

#include <fnmatch.h>

#include <algorithm>
#include <filesystem>

#include "common/base/error.h"
#include "common/base/printable.h"

namespace pca {
namespace {

namespace fs = std::filesystem;

// Empty if the path does not lie in the directory.
fs::path below(const fs::path& directory, const fs::path& path) {
    fs::path rest = path.lexically_normal().lexically_relative(directory.lexically_normal());
    return rest.empty() || *rest.begin() == ".." ? fs::path() : rest;
}

// As in .gitignore, a glob without a slash matches at any depth, and a directory holds its files.
bool anyMatches(const std::vector<std::string>& globs, const Project& project,
                const std::string& module) {
    if (globs.empty()) return false;
    const std::string name = project.nameOf(module);
    const std::string place = project.locate(module);
    return std::ranges::any_of(globs, [&](std::string glob) {
        const auto matches = [](const std::string& pattern, const std::string& path) {
            return pattern == path || fnmatch(pattern.c_str(), path.c_str(), FNM_LEADING_DIR) == 0;
        };
        if (glob.ends_with('/')) glob.pop_back();
        if (glob.starts_with('/')) return matches(glob, place) || matches(glob, module);
        if (glob.starts_with("./")) return matches(glob.substr(2), name);
        const bool anyDepth = glob.starts_with("*/") || glob.find('/') == std::string::npos;
        return matches(glob, name) ||
               (anyDepth && matches(glob.starts_with("*/") ? glob : "*/" + glob, "/" + name));
    });
}

}  // namespace

std::string Project::directory() const {
    return fs::path(file).parent_path();
}

std::string Project::locate(const std::string& module) const {
    if (file.empty()) return module;
    const fs::path top = directory();
    for (const PathMapping& mapping : mappings) {
        const fs::path rest = below(mapping.from, module);
        if (!rest.empty()) return (top / mapping.to / rest).lexically_normal();
    }
    std::error_code failure;
    const fs::path beside = (top / module).lexically_normal();
    return !module.starts_with('/') && fs::exists(beside, failure) ? beside.string() : module;
}

std::string Project::nameOf(const std::string& module) const {
    const fs::path place = fs::path(locate(module)).lexically_normal();
    if (file.empty() || place.is_relative()) return printable(place.string());
    // The compiler may have reached the tree through a symbolic link.
    std::error_code failure;
    fs::path name = below(directory(), place);
    if (name.empty()) name = fs::relative(place, directory(), failure);
    return printable((name.empty() ? place : name).string());
}

bool Project::includes(const std::string& module) const {
    return anyMatches(includeGlobs, *this, module);
}

bool Project::excludes(const std::string& module) const {
    return anyMatches(excludeGlobs, *this, module);
}

PathMapping mappingFor(const std::string& module, const std::string& file) {
    std::error_code failure;
    fs::path from = fs::path(module).lexically_normal();
    fs::path to = fs::absolute(file).lexically_normal();
    if (!fs::is_regular_file(to, failure)) throw Error(file + " is no file");
    if (from.filename() != to.filename()) {
        throw Error("the file that is sought is called " + from.filename().string());
    }
    // What still exists has not moved, and may hold other sources.
    const auto movedToo = [&](const fs::path& outer) {
        return outer.is_relative() || !fs::exists(outer, failure);
    };
    do {
        from = from.parent_path();
        to = to.parent_path();
    } while (from.has_filename() && from.filename() == to.filename() &&
             movedToo(from.parent_path()));
    return {from.empty() ? "." : from, to};
}

}  // namespace pca
