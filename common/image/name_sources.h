// Which files an image's names come from: itself, or a separate debug file. Only local files are
// considered, and only if they provably belong to the same build.
#pragma once

#include <memory>
#include <string>

#include "common/datafile/records.h"
#include "common/image/elf_file.h"

namespace pca {

inline constexpr const char* systemDebugDirectory = "/usr/lib/debug";

struct NameSources {
    std::shared_ptr<const ElfFile> debugFile;  // null if the image has all, or nothing is found
    bool useLines = false;                     // from the debug file if there is one

    const ElfFile& describing(const ElfFile& image) const { return debugFile ? *debugFile : image; }
};

// Without `separateLines`, a debug file gives only its symbols. Those of a distribution are
// compressed, and inflating libc's takes longer than all else that a short collection does.
NameSources findNameSources(const ElfFile& image, bool separateLines,
                            const std::string& debugDirectory = systemDebugDirectory);

// Equal for copies of one build whose sources of names are equally good.
ImageKey imageKey(const ElfFile& image, const NameSources& sources);

}  // namespace pca
