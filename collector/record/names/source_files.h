// Reads the source files that debug information names, where they can be trusted.
#pragma once

#include <optional>
#include <string>

#include "common/datafile/records.h"
#include "common/image/elf_file.h"

namespace pca {

// Unknown (0) unless the file is older than the image: a newer one is not what was compiled.
ContentHash hashOfSource(const std::string& path, const ElfFile& image);

// Empty unless the file has that hash now.
std::optional<SourceText> readSource(const std::string& path, ContentHash hash);

}  // namespace pca
