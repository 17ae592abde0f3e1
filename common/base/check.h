// Invariants, checked in every build. A broken one throws rather than aborts, so that the
// collector can still write what it has.
#pragma once

#include <source_location>

namespace pca {

[[noreturn]] void failCheck(const char* invariant, std::source_location where);

inline void check(bool holds, const char* invariant,
                  std::source_location where = std::source_location::current()) {
    if (!holds) failCheck(invariant, where);
}

}  // namespace pca
