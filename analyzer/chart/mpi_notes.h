// What a chart of MPI calls or messages must say in its heading.
#pragma once

#include "analyzer/chart/chart.h"
#include "analyzer/query/plan.h"

namespace pca {

void noteMpi(const Plan& plan, Heading& heading);

}  // namespace pca
