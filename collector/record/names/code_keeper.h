// Sees to it that a datafile has an own image's CodeMap, once.
#pragma once

#include <memory>
#include <set>

#include "collector/patch/disk_cache.h"
#include "collector/record/names/name_keeper.h"
#include "collector/record/names/source_files.h"
#include "common/datafile/count_records.h"

namespace pca {

// For one thread at a time.
class CodeKeeper {
public:
    CodeKeeper(DatafileWriter& writer, NamingOptions options);

    // Throws Error only if the datafile cannot be written.
    CodeKey store(const ImageUse& image, const std::shared_ptr<const ElfFile>& file);

private:
    DatafileWriter& writer_;
    NamingOptions options_;
    StoredDefinitions definitions_;
    SourceKeeper sources_;
    DiskCache cache_;
    std::set<CodeKey> stored_;
};

}  // namespace pca
