#include "analyzer/model/module_text.h"

#include <fmt/core.h>
#include <unistd.h>

#include "analyzer/model/model.h"
#include "common/base/error.h"
#include "common/base/text_file.h"
#include "common/datafile/content_hash.h"

namespace pca {
namespace {

// A build with -ffile-prefix-map has relative paths: try from here too, and from where the run was.
std::string locate(const std::string& path, const Profile& profile, const Project& project) {
    std::vector<std::string> places{project.locate(path), path};
    if (!path.starts_with('/'))
        places.push_back(profile.runs.back().run.start.directory + "/" + path);
    for (const std::string& place : places) {
        if (access(place.c_str(), F_OK) == 0) return place;
    }
    return places.front();
}

}  // namespace

ModuleText readModule(const Model& model, const Profile& profile, const Project& project,
                      const Module& module) {
    ModuleText text;
    if (module.hashes.size() > 1) {
        text.caveat = module.path + " changed between these runs, so their lines may not agree";
    }
    if (!module.hashes.empty()) text.bytes = model.keptSource(module.hashes.back());
    if (text.bytes) return text;
    try {
        text.bytes = readRegularFile(locate(module.path, profile, project));
        if (module.hashes.empty()) {
            text.caveat = module.path +
                          " may have changed: the run could not tell what text it was built from";
        } else if (hashContent(*text.bytes) != module.hashes.back()) {
            text.hasChanged = true;
            text.caveat =
                module.path +
                " has changed since the run, so the amounts may stand beside the wrong lines";
        }
    } catch (const Error& error) {
        const char* elsewhere =
            module.path.starts_with('/') ? "" : "start from the directory that it was built in, ";
        text.caveat = fmt::format(
            "the source is missing ({}); {}map its directory in pca.xml, or let pca collect "
            "--keep-source store it",
            error.what(), elsewhere);
    }
    return text;
}

SourceLines sourceLinesOf(const ModuleText& text) {
    return {linesOf(text.bytes.value_or("")), text.caveat};
}

}  // namespace pca
