// Sums of the slices of time by stack, thread and codes. A chart that does not ask when reads
// these, so a zoom costs what the stacks do, however long the run was.
#pragma once

#include "analyzer/model/facts.h"

namespace pca {

// Leaves Facts::sums empty where the slices are few. They must have all their columns.
void addTimeSums(Facts& facts);

}  // namespace pca
