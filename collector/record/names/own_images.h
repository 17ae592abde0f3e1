// Which images are the user's, as opposed to the system's. One is own if it also has lines.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "common/image/elf_file.h"

namespace pca {

bool isInSystemDirectory(std::string_view path);
bool isMpiWrapper(const ElfFile& image);

// Whether it lies outside the system's directories, or is one of `given` (from --image).
bool isUsersImage(const ElfFile& image, const std::vector<std::string>& given);

}  // namespace pca
