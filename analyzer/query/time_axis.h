// The `time` viewpoint and its filters: round bins over the part of the runs that passes.
#pragma once

#include <vector>

#include "analyzer/query/dimension.h"

namespace pca {

// Passes the filters, and lies in one bin.
struct TimeSegment {
    Microseconds start = 0;
    Microseconds end = 0;
    Item bin = 0;
};

struct TimeAxis {
    std::vector<TimeSegment> segments;  // ascending
    Dimension dimension;
    Microseconds origin = 0;  // where the first bin starts
    Microseconds binWidth = 0;
};

// The least of 1, 2 or 5 times a power of ten that divides a length into no more parts.
Microseconds roundWidthFor(Microseconds length, std::size_t mostParts);

// At most: a report has a row for each, and an X histogram only a column.
std::size_t usualBinsOf(const Request& request);

// Throws UsageError for a value that is no time.
TimeAxis makeTimeAxis(const Plan& plan);

}  // namespace pca
