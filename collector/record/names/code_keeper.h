// Sees to it that a datafile has an own image's CodeMap, once.
#pragma once

#include <memory>

#include "collector/record/names/name_keeper.h"
#include "common/datafile/count_records.h"

namespace pca {

// For one thread at a time.
class CodeKeeper {
public:
    CodeKeeper(DatafileWriter& writer, NamingOptions options);

    // Throws Error only if the datafile cannot be written.
    CodeKey store(const ImageUse& image, const std::shared_ptr<const ElfFile>& file);
};

}  // namespace pca
