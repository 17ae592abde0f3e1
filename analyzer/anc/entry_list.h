// A project's ANC entries as they stand against the sources on disk, and changes to that list.
#pragma once

#include <string>
#include <vector>

#include "common/settings/project.h"

namespace pca {

struct ListedEntry {
    AncEntry entry;
    std::uint32_t first = 0;  // where it is now, or if it is stale where it was; 0 for a module
    std::uint32_t last = 0;
    std::string whyStale;  // empty if it is not

    std::string describe() const;
    // Whether it lies in that routine or module, or shares a line with those lines.
    bool isIn(const std::string& element, const Project& project) const;
};

std::vector<ListedEntry> listEntries(const Project& project);  // in the order of its entries

// An entry for the same code gives way to the new one. Both throw Error, and then change nothing.
void addEntries(const Project& project, const std::vector<AncEntry>& entries);
void removeEntries(const Project& project, const std::vector<AncEntry>& entries);

}  // namespace pca
