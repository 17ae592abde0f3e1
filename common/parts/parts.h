// The parts of runs whose ranks each have a collector of their own.
//
// Appending is not atomic between nodes, so each rank writes a datafile of its own in FILE.parts.
// The last to finish joins them, and moves the run to FILE where that is safe. Whatever is left
// there, because a rank was killed or the file system is a network's, readers join for themselves.
// No step takes a lock: each is a rename, or the creation of a file that must not exist.
//
//   RUN.RANK.open   being written       RUN.joining   claimed by the last rank
//   RUN.RANK        finished            RUN           joined
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "common/datafile/merge.h"
#include "common/datafile/reader.h"

namespace pca {

class Part {
public:
    // All ranks of a launch give the same `launch`. Throws Error if the part cannot be made.
    Part(std::string datafile, std::uint64_t launch, std::uint32_t rank, std::uint32_t size);

    std::string path() const { return finishedPath() + ".open"; }

    // For one in which nothing was written.
    void discard() const;
    // True for the rank that has joined the run. Throws Error if it could not; nothing is lost.
    bool finish() const;

private:
    std::string finishedPath() const;

    std::string datafile_;
    RunId run_{};
    std::uint32_t rank_;
    std::uint32_t size_;
};

// With the runs that have not reached it, after its own. Throws Error as DatafileReader does.
DatafileReader openWithParts(const std::string& datafile);
// As mergeDatafiles. Such a run that is still growing is another run each time.
MergeResult mergeWithParts(const std::vector<std::string>& inputs, const std::string& output);

// Other nodes may be writing to it, and an append could then overwrite theirs.
bool isOnNetwork(const std::string& datafile);

}  // namespace pca
