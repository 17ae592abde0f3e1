// What a test program says about itself: the reading side of tests/programs/truth.h.
#pragma once

#include <map>
#include <string>

#include "tests/support/process.h"
#include "tests/support/scratch.h"

namespace pca::test {

// By name. Values told for one name more than once are added up.
std::map<std::string, double> truths(const Outcome& outcome, const std::string& kind);

// Same status or signal, same output, and the same errors but for truths and pca's own messages.
void assertSameBehaviour(const Outcome& plain, const Outcome& measured);

// The number of the line of a file in tests/programs that holds `text`, as a report's key.
std::string lineHolding(const std::string& source, const std::string& text);

// Runs the compiler, with "-o PROGRAM SOURCE" added, and returns PROGRAM. Skips if it is missing.
std::string compile(const Scratch& scratch, Words compiler, const std::string& source);

}  // namespace pca::test
