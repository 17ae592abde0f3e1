// What can be told of a layout without looking at it.
#pragma once

#include "tests/window/driver.h"

namespace pca::test {

// In that window or dialog, the labels, buttons, fields and lists lie inside it and apart from each
// other, and none cuts off its text. What a scroll bar can bring into sight is left out.
void assertTidy(const Driver& window, const std::string& name);

}  // namespace pca::test
