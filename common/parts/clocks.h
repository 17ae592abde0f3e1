// Puts the parts of a run on one clock.
//
// Parts that read the same monotonic clock are aligned exactly. Between nodes the calendar gives a
// first guess, and the program's own traffic corrects it: no message arrives before it was sent,
// and nobody leaves a barrier before all have entered it. So PCA sends nothing of its own, and the
// error is at most the time of the quickest exchange.
#pragma once

#include <string>
#include <vector>

#include "common/datafile/part_record.h"

namespace pca {

struct TimedPart {
    std::string path;
    PartStart start;
    Nanoseconds shift = 0;  // from the start of the run to that of the part
};

// Sets each one's shift.
void alignClocks(std::vector<TimedPart>& parts);

}  // namespace pca
