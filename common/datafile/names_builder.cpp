#include "common/datafile/names_builder.h"

namespace pca {

std::uint32_t NamesBuilder::addModule(const ModuleName& module) {
    const auto [entry, isNew] = modules_.try_emplace({module.hash, module.path}, modules_.size());
    if (isNew) names_.modules.push_back(module);
    return entry->second;
}

std::uint32_t NamesBuilder::addRoutine(const RoutineName& routine) {
    const auto [entry, isNew] = routines_.try_emplace(
        {routine.line, routine.module, routine.language, routine.name, routine.signature},
        routines_.size());
    if (isNew) names_.routines.push_back(routine);
    return entry->second;
}

void NamesBuilder::addAddress(FileAddress address) {
    names_.address.push_back(address);
    names_.depth.push_back(0);
}

void NamesBuilder::addFrame(std::uint32_t routine, std::uint32_t module, std::uint32_t line) {
    ++names_.depth.back();
    names_.routine.push_back(routine);
    names_.module.push_back(module);
    names_.line.push_back(line);
}

}  // namespace pca
