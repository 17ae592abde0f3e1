// What a reader must know of system calls, I/O, page faults and context switches: what the numbers
// cannot show, and where they are not what one would think.
#pragma once

#include "analyzer/chart/chart.h"
#include "analyzer/query/plan.h"

namespace pca {

// The heading must have its totals.
void noteRecorded(const Plan& plan, Heading& heading);

}  // namespace pca
