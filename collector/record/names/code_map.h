// Joins an image's flow graphs with its debug information.
#pragma once

#include <memory>

#include "collector/record/names/name_keeper.h"
#include "common/datafile/count_records.h"

namespace pca {

// Rises whenever the same flow graphs would give another map. It is part of a CodeKey.
inline constexpr std::uint32_t codeMapVersion = 1;

// Has the bodies that findBodies() finds, unit by unit. Modules get no hash.
CodeMap buildCodeMap(const std::shared_ptr<const ElfFile>& file, const NamingOptions& options);

}  // namespace pca
