// Holds exact counts and coverage against what a program, or its source, says of itself.
#pragma once

#include <map>
#include <set>
#include <string>

#include "tests/support/recording.h"

namespace pca::test {

inline const Words exactQueries{"-q", "counts,coverage,calls"};

// The lines of a file in tests/programs whose comments say "runs N", or "never" for 0.
std::map<int, double> markedCounts(const std::string& source);

// By line, in the modules that have that file's name. `options` choose the query and metric.
std::map<int, double> valuesByLine(const std::string& datafile, const std::string& source,
                                   const Words& options);

std::set<std::string> notInstrumented(const Report& report);

// The lines that say "never" are missed, and no others.
void assertCoverageAsMarked(const std::string& datafile, const std::string& source);
void assertCountsAsMarked(const std::string& datafile, const std::string& source);

}  // namespace pca::test
