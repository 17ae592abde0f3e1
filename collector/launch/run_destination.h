// Where a collector writes: to the datafile, or as one rank of many to a part beside it.
#pragma once

#include <optional>
#include <string>

#include "collector/record/run_clock.h"
#include "common/datafile/writer.h"
#include "common/parts/parts.h"

namespace pca {

class RunDestination {
public:
    // Throws Error if it cannot be written.
    explicit RunDestination(const std::string& datafile);
    RunDestination(const RunDestination&) = delete;
    RunDestination& operator=(const RunDestination&) = delete;
    ~RunDestination();  // leaves nothing behind if the run has not begun

    DatafileWriter& file() { return *file_; }
    // This collector's own, if it is one of several.
    const std::optional<RankInfo>& rank() const { return rank_; }

    // Once the program has started. Empty if this is no part.
    std::optional<PartStart> begin(const RunClock& clock);
    // True if the whole run is there now. Throws Error.
    bool finish() const;

private:
    std::optional<RankInfo> rank_;
    std::optional<Part> part_;
    std::optional<DatafileWriter> file_;
    bool begun_ = false;
};

}  // namespace pca
