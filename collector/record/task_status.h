// What /proc tells of another process's thread, without disturbing it.
#pragma once

#include <sys/types.h>

#include <optional>
#include <string>

#include "common/datafile/records.h"

namespace pca {

struct TaskStatus {
    std::string name;
    bool runnable = false;
    // Each lags while it is growing, and both are exact while the thread sleeps.
    Microseconds cpu = 0;
    Microseconds waiting = 0;
};

// Empty if the thread has ended, or is hidden from us.
std::optional<TaskStatus> readTaskStatus(pid_t tid);

// True only if it will never run again.
bool hasEnded(pid_t tid);

}  // namespace pca
