// The messages of an MPI timeline.
#pragma once

#include "analyzer/chart/timeline.h"

namespace pca {

// Before the lanes are filled: a rank that has no amount needs a lane all the same, for the lines.
void addQuietLanes(Selection& selection, Chart& chart);

// Those between its lanes that are under way in its time. In a chart of messages they must also
// pass its filters.
void addMessageLines(Selection& selection, const Chart& chart, Timeline& timeline);

}  // namespace pca
