// Threads in pid and time namespaces of their own, as in a container that the program starts.
// Their ids and clock readings mean nothing here until they are translated.
#pragma once

#include <sys/types.h>

#include <cstdint>
#include <optional>
#include <vector>

#include "collector/agent/shared_area.h"

namespace pca {

struct NestedIds {
    std::vector<pid_t> ids;  // ours first, and last the one that the thread knows itself by
    ino_t pidNamespace = 0;  // of that last
};

std::optional<NestedIds> nestedIdsOf(pid_t tid);

// The thread that has just started and asks this. Empty if it is gone, or closed to us.
std::optional<NestedIds> findNewThread(const agent::Mail::Locate& sought);

// How many nanoseconds its monotonic clock is ahead of ours. Empty if that cannot be told, as
// while it has made a namespace and not yet entered it.
std::optional<std::int64_t> clockOffsetOf(pid_t tid);

}  // namespace pca
