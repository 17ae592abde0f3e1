// The datafiles that either window has lately used, in datafiles.xml in the state directory.
// The list is a convenience, so trouble with its file is never a failure.
#pragma once

#include <string>
#include <vector>

namespace pca {

// Absolute, the latest first. Those that are gone are left out.
std::vector<std::string> recentDatafiles();

void noteRecentDatafile(const std::string& path);

}  // namespace pca
