// A small program whose counts are plain to see, for the categories that count.
#pragma once

#include "tests/window/desktop.h"

namespace pca::test {

// Builds ./tally in the home directory. Its main calls step 1000 times, and step calls leaf every
// other time. rare runs only with an argument, and the two lines of excused are accepted.
void buildTally(const Desktop& desktop);

// Appends a run of counts and calls to tally.pca.
void addTallyRun(const Desktop& desktop, const Words& arguments = {});

}  // namespace pca::test
