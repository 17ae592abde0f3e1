#include "analyzer/disassembly/same_build.h"

#include <fcntl.h>
#include <fmt/core.h>

#include <filesystem>

#include "analyzer/model/model.h"
#include "common/base/error.h"
#include "common/image/name_sources.h"

namespace pca {
namespace {

ImageUse onlyBuildAt(const Plan& plan, const std::string& path) {
    std::optional<ImageUse> found;
    for (const ProfiledRun& run : plan.profile->runs) {
        for (const ImageUse& use : run.images) {
            if (use.path != path) continue;
            if (found &&
                (use.buildId.empty() ? found->key != use.key : found->buildId != use.buildId)) {
                throw Error(fmt::format(
                    "these runs have more than one build of {}, whose instructions do not line "
                    "up; choose runs of one build with --run",
                    path));
            }
            found = use;
        }
    }
    if (!found || !path.starts_with('/'))
        throw Error(fmt::format("{} is no file, so its instructions cannot be read", path));
    return *found;
}

bool isBuild(const ElfFile& file, const ImageUse& use) {
    if (!use.buildId.empty()) return file.buildId() == use.buildId;
    return imageKey(file, findNameSources(file, false)) == use.key ||
           imageKey(file, findNameSources(file, true)) == use.key;
}

}  // namespace

std::shared_ptr<const ElfFile> openSameBuild(const Plan& plan, const std::string& path) {
    const ImageUse use = onlyBuildAt(plan, path);
    std::vector<std::string> places{path, plan.project.locate(path), std::string(baseName(path))};
    for (const std::string& datafile : plan.model->paths())
        places.push_back(std::filesystem::path(datafile).replace_filename(baseName(path)));

    std::string cause;
    for (const std::string& place : places) {
        try {
            auto file = std::make_shared<const ElfFile>(
                Descriptor::open(place, O_RDONLY | O_NONBLOCK), place);
            if (isBuild(*file, use)) return file;
            if (cause.empty()) cause = path + " has been rebuilt since the run";
        } catch (const Error& error) {
            if (cause.empty()) cause = error.what();
        }
    }
    throw Error(fmt::format(
        "disassembly needs the build that was measured: {}. Put a copy of that build beside the "
        "datafile, map its directory in pca.xml, or collect again",
        cause));
}

}  // namespace pca
