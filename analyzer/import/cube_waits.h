// The metrics `idleness`, `imbalance` and `work` of a profile.
//
// A profile has no single calls, so waits cannot be worked out from who came last. Where it shows
// MPICH's loops that wait, their time is the wait. Otherwise it is estimated: a call that can wait
// needs no longer than the quickest from the same place on any rank, and the rest is waiting.
#pragma once

#include <functional>

#include "analyzer/import/cube_rows.h"

namespace pca {

struct CubeTimes {
    const CubeAnchor& anchor;
    const std::vector<std::uint32_t>& rankOfColumn;  // noIndex where it has none
    const CubeRows& time;
    const CubeRows& visits;    // empty if the profile lacks it
    const CubeRows& quickest;  // likewise: the least time of one visit
};

void deriveWaits(const CubeTimes& times,
                 const std::function<void(CubeMetric, const CubeRows&)>& take);

}  // namespace pca
