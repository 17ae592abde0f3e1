// Finds a program's images without running it.
#pragma once

#include <memory>

#include "collector/elements/listing.h"
#include "collector/record/names/name_keeper.h"

namespace pca {

struct FoundImage {
    ListedImage listed;
    std::shared_ptr<const ElfFile> file;
};

// The program, the libraries that the loader would give it, and those of --image; own ones first.
// A script has no image. Throws Error if the program cannot be run or a given image is none.
std::vector<FoundImage> findImages(const std::string& program, const NamingOptions& options);

}  // namespace pca
