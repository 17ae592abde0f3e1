// Opens every page and dialog of the Setup window, for tests that look at each.
#pragma once

#include "tests/window/driver.h"

namespace pca::test {

void openSetup(const Driver& collector);

// As tourCollector. The Collector is in its home directory, and has a program.
void tourSetup(const Driver& collector, const std::function<void(const std::string& dialog)>& look);

}  // namespace pca::test
