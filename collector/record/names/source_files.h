// Reads the source files that debug information names, where they can be trusted.
#pragma once

#include <map>
#include <set>
#include <string>

#include "collector/record/names/stored_definitions.h"
#include "common/datafile/records.h"
#include "common/datafile/writer.h"
#include "common/image/elf_file.h"

namespace pca {

// Unknown (0) unless the file is older than the image: a newer one is not what was compiled.
ContentHash hashOfSource(const std::string& path, const ElfFile& image);

// For --keep-source: stores each text once, if its file still has the hash that it had.
class SourceKeeper {
public:
    SourceKeeper(DatafileWriter& writer, StoredDefinitions& definitions)
        : writer_(writer), definitions_(definitions) {}

    void keep(const std::map<std::string, ContentHash>& modules);

private:
    DatafileWriter& writer_;
    StoredDefinitions& definitions_;
    std::set<ContentHash> dealtWith_;
};

}  // namespace pca
