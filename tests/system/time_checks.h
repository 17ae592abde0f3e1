// What must hold of the `cpu` and `elapsed` data of any test program.
#pragma once

#include <string>

#include "tests/support/recording.h"

namespace pca::test {

inline constexpr double fivePoints = 0.05;

// The kernel's tick, so that a test program's short phases get enough samples.
inline const Words finestInterval{"--interval", "4"};

// Each routine that the program told a time for has it, inclusively, within five points.
void assertTimesMatchTruth(const Recording& recording, const std::string& query);

// At least 99% of processor time has a stack that was followed to its start.
void assertStacksAreWhole(const Recording& recording);

// In every thread, running, waiting and blocked add up to its lifetime, and running is `cpu`.
void assertStatesFillLifetimes(const Recording& recording);

}  // namespace pca::test
