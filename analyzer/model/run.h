// What is known of a run without reading its measurements.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "common/datafile/records.h"

namespace pca {

struct Run {
    RunId id{};
    std::size_t file = 0;    // which of the model's paths
    std::size_t number = 0;  // its place in that file, from 1; removing others does not change it
    RunStart start;          // with the latest name; all but empty if its frame was lost
    std::optional<RunEnd> end;
    std::string partialReason;  // empty for a complete run

    // `counts` and `coverage` are the same data, so either serves both.
    bool has(std::string_view query) const;
    std::string_view state() const { return partialReason.empty() ? "complete" : "partial"; }
};

}  // namespace pca
