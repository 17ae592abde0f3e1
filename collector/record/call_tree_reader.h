// Turns a thread's call tree into Calls.
#pragma once

#include "collector/record/census.h"

namespace pca {

// What the thread has called since the last time; empty if nothing.
Calls readCallTree(Thread& thread, Microseconds now, StackTable& stacks, Census& census);

}  // namespace pca
