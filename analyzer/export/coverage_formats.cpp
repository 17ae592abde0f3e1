#include "analyzer/export/coverage_formats.h"

#include <filesystem>

namespace pca {

void ModuleTotals::add(const ModuleCoverage& module) {
    lines += countPoints(module.lines);
    routines += countPoints(module.routines);
    for (const LineCoverage& line : module.lines) branches += countPoints(line.branches);
}

std::string topOfSources(const Coverage& coverage, const Project& project) {
    std::optional<std::string> common;
    for (const ModuleCoverage& module : coverage.modules) {
        const std::string path = project.locate(module.module.path);
        if (!path.starts_with('/')) continue;
        if (!common) common = path;
        common->erase(std::ranges::mismatch(*common, path).in1, common->end());
        common->resize(common->rfind('/') + 1);
    }
    std::error_code failure;
    const std::string usual = (project.file.empty() ? std::filesystem::current_path(failure)
                                                    : std::filesystem::path(project.directory())) /
                              "";
    return !common || common->starts_with(usual) ? usual : *common;
}

std::string pathFrom(const std::string& top, const ModuleCoverage& module, const Project& project) {
    const std::string path = project.locate(module.module.path);
    return path.starts_with(top) ? path.substr(top.size()) : path;
}

}  // namespace pca
