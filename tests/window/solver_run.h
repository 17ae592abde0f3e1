// A datafile whose every number is known, with no program run to make it.
#pragma once

#include <string>

#include "tests/support/scratch.h"

namespace pca::test {

// Appends a run of solver.c, which is written beside the datafile. Process time, all of it user
// time unless said otherwise:
//
//   main > solve > relax     6 s on line 203 ("grid[i] = average(i);"), 1 s on line 150
//   main > solve > smooth    2 s on line 301
//   main > report            1 s of system time on line 401; also blocked there for 5 s
//   main > filler00..59      10 ms each
//
// `scale` multiplies them all. Returns the datafile's path.
std::string addSolverRun(const Scratch& directory, const std::string& name, int scale = 1,
                         bool complete = true);

}  // namespace pca::test
