// Whether a total has grown worse than a limit allows.
#pragma once

#include <string>

#include "analyzer/chart/chart.h"

namespace pca {

struct Judgement {
    bool fails = false;
    std::string reason;  // also for one that is over the limit, but within the noise; else empty
};

// `total` is a comparison's. Coverage is worse by the points that it fell, and all else by the
// percentage that it grew.
Judgement judgeChange(const Total& total, double limit);

}  // namespace pca
