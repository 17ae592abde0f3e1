// A datafile holds no code, so instructions come from the image's file, if that is still the build
// that was measured.
#pragma once

#include <memory>
#include <string>

#include "analyzer/query/plan.h"
#include "common/image/elf_file.h"

namespace pca {

// Looks at its old path, where pca.xml maps that, beside the datafiles and in the current
// directory. Throws Error with the cause and the cure.
std::shared_ptr<const ElfFile> openSameBuild(const Plan& plan, const std::string& path);

}  // namespace pca
