// Opens every dialog of the Collector, for tests that look at each.
#pragma once

#include "tests/window/driver.h"

namespace pca::test {

// `look` is called while that dialog is open. The Collector was started on buildTally's program,
// and its datafile exists.
void tourCollector(const Driver& window,
                   const std::function<void(const std::string& dialog)>& look);

}  // namespace pca::test
