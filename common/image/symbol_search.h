// One symbol of an image, by its name.
#pragma once

#include <optional>
#include <string_view>

#include "common/image/elf_file.h"

namespace pca {

// It may be one that the image only refers to.
std::optional<Elf64_Sym> findSymbol(const ElfFile& file, std::string_view name);

}  // namespace pca
