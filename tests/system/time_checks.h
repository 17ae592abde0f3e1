// What must hold of the `cpu` and `elapsed` data of any test program.
#pragma once

#include <string>

#include "tests/support/recording.h"

namespace pca::test {

inline constexpr double fivePoints = 0.05;

// The kernel's tick, so that a test program's short phases get enough samples.
inline const Words finestInterval{"--interval", "4"};

// Each routine that the program told a time for has it, inclusively, within five points.
// What it lacks beyond that must be in the rows "(cut short)" or "(not measured)".
void assertTimesMatchTruth(const Recording& recording, const std::string& query);

// Processor time has stacks that were followed to their start, but for `brokenShare` of it.
void assertStacksAreWhole(const Recording& recording, double brokenShare = 0.01);

// In every thread, running, waiting and blocked add up to its lifetime, and running is `cpu`.
void assertStatesFillLifetimes(const Recording& recording);

}  // namespace pca::test
