// Ways to time programs on a machine whose speed wanders.
#pragma once

#include <functional>
#include <vector>

#include "tests/support/process.h"

namespace pca::bench {

// Both throw Error if a command fails.
test::Outcome succeed(const test::Command& command);
// All at once on one processor. They take turns every few milliseconds, so a slow spell of the
// machine hits them all alike, and their processor times can be compared closely.
std::vector<test::Outcome> succeedSideBySide(const std::vector<test::Command>& commands);

double median(std::vector<double> values);

// Takes the measurements in turn, `repeats` times over, and gives the median of each.
using Measurement = std::function<double()>;
std::vector<double> interleavedMedians(int repeats, const std::vector<Measurement>& measurements);

}  // namespace pca::bench
