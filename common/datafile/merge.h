// Appends to a datafile what other datafiles have and it lacks. Frames are copied as they are, so
// merging again adds only what is new, and a run that was still being written is completed.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

namespace pca {

struct MergeResult {
    std::size_t runsAdded = 0;
    std::size_t runsKnown = 0;  // the output had them before, at least in part
    std::vector<std::string> warnings;
    std::vector<std::string> unreadable;  // "path: cause", for each input that gave nothing
};

// Removed runs stay behind, and a run that loses frames to damage arrives as partial.
// Throws Error if the output cannot be written, or exists and is no datafile.
MergeResult mergeDatafiles(const std::vector<std::string>& inputs, const std::string& output);

}  // namespace pca
