// Shows all that the Analyzer has, for the tests that look at every control.
#pragma once

#include "tests/window/driver.h"

namespace pca::test {

// Returns the name of a datafile that can answer every question of the catalog.
std::string addRunsOfEveryQuery(const Desktop& desktop);

// Calls `look` with each chart, each dialog and each category's menus in sight, and the name
// of the window or dialog.
void tourAnalyzer(const Desktop& desktop,
                  const std::function<void(const Driver&, const std::string& shown)>& look);

}  // namespace pca::test
