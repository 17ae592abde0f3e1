// CPython's own tests of signals, threads, the system and subprocesses.
#pragma once

#include "tests/support/command.h"

namespace pca::test {

// Each has the same verdict under `pca collect OPTIONS` as in a plain run.
void assertPythonsTestsAgree(const Words& options);

}  // namespace pca::test
