// The system calls of a profile's runs, which stay in their datafiles: a chart needs only their
// sums, and a list a few frames at a time. This has what gives those frames their meaning.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "analyzer/model/run_frames.h"
#include "analyzer/model/scale.h"
#include "common/datafile/system_records.h"

namespace pca {

inline constexpr std::uint64_t blockBytes = 512;

struct CallSource {
    std::vector<FrameBatch> batches;
    std::vector<RunSource> runs;
    Register<FileInfo> files;
    Scale durations;
    Scale sizes;
    Scale blocks;  // from 0

    // Gives a frame's threads, stacks and files the profile's numbers.
    void renumber(SystemCalls& calls, std::size_t run) const;

    // The codes of the viewpoint `block`.
    static constexpr std::uint32_t noBlock = 0;
    std::uint32_t blockCodeOf(std::uint64_t offset) const {
        return offset == noOffset ? noBlock : 1 + blocks.rangeOf(offset / blockBytes);
    }
};

// A call counts at its end. Halving keeps a wild time from wrapping.
inline Microseconds endOfCall(Nanoseconds start, Nanoseconds duration) {
    return (start / 2 + duration / 2 + (start & duration & 1U)) / 500;
}

// Results as the viewpoint `error` has them: 0 for a success, an errno, or one of the two below.
inline unsigned outcomeOf(std::int64_t result) {
    return result < 0 && result >= unfinishedResult ? static_cast<unsigned>(-result) : 0;
}
inline bool isFailure(std::int64_t result) {
    return result < 0 && result > unfinishedResult && result != restartedResult;
}
std::string outcomeLabel(unsigned outcome);  // "ENOENT"
std::string serviceLabel(unsigned service);

}  // namespace pca
