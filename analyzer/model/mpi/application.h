// Time outside MPI. The calls say exactly when it was, and the samples of elapsed time where.
#pragma once

#include <vector>

#include "analyzer/model/mpi/trace.h"

namespace pca {

struct Interval {
    Nanoseconds start = 0;
    Nanoseconds end = 0;
};

// A slice of a thread's elapsed time, with no frame in MPI.
struct OutsideSlice {
    Interval when;
    Node stack = 0;
    std::uint32_t samples = 0;
};

// Gives the lane its placements, which share the time between its calls among the slices. Nothing
// is measured outside `life` or in a pause; the calls that were made in pauses are taken out.
void placeApplication(Lane& lane, Interval life, std::vector<Interval> pauses,
                      std::vector<OutsideSlice> slices, Node unsampled);

}  // namespace pca
