#include "analyzer/chart/source_text.h"

#include <fmt/core.h>
#include <strings.h>
#include <sys/stat.h>

#include <algorithm>

#include "analyzer/model/model.h"
#include "common/base/error.h"
#include "common/base/text_file.h"
#include "common/datafile/content_hash.h"

namespace pca {
namespace {

// A build with -ffile-prefix-map has relative paths: try from here, and from where the run was.
std::string locate(const std::string& path, const Profile& profile) {
    struct stat status {};
    if (path.starts_with('/') || stat(path.c_str(), &status) == 0) return path;
    const std::string fromRun = profile.runs.back().run.start.directory + "/" + path;
    return stat(fromRun.c_str(), &status) == 0 ? fromRun : path;
}

}  // namespace

SourceLines readSource(const Model& model, const Profile& profile, const Module& module) {
    std::string caveat;
    if (module.hashes.size() > 1) {
        caveat = module.path + " changed between these runs, so their lines may not agree";
    }
    if (!module.hashes.empty()) {
        if (const auto kept = model.keptSource(module.hashes.back()))
            return {linesOf(*kept), caveat};
    }
    try {
        const std::string text = readRegularFile(locate(module.path, profile));
        if (module.hashes.empty()) {
            caveat = module.path +
                     " may have changed: the run could not tell what text it was built from";
        } else if (hashContent(text) != module.hashes.back()) {
            caveat = module.path +
                     " has changed since the run, so the amounts may stand beside the wrong lines";
        }
        return {linesOf(text), caveat};
    } catch (const Error& error) {
        const char* elsewhere = module.path.starts_with('/')
                                    ? ""
                                    : "start from the directory that it was built in, or ";
        return {{},
                fmt::format("the source is missing ({}); {}let pca collect --keep-source store it",
                            error.what(), elsewhere)};
    }
}

std::uint32_t endOfRoutine(const std::vector<std::string>& lines, std::uint32_t opening,
                           std::uint32_t reached) {
    constexpr std::size_t farthest = 300;
    if (opening == 0 || opening > lines.size()) return reached;
    const std::size_t indent = lines[opening - 1].find_first_not_of(' ');
    for (std::size_t line = reached; line <= std::min(lines.size(), reached + farthest); ++line) {
        const std::string& text = lines[line - 1];
        const std::size_t start = text.find_first_not_of(' ');
        if (start == std::string::npos || start > indent) continue;
        const bool isOneLiner = line == opening && text.ends_with('}');
        if (isOneLiner || text[start] == '}' || strncasecmp(&text[start], "end ", 4) == 0 ||
            strcasecmp(&text[start], "end") == 0 || strcasecmp(&text[start], "end;") == 0) {
            return line;
        }
    }
    return reached;
}

}  // namespace pca
