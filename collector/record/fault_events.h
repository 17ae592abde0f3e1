// The perf events that have a process's threads signalled after each page fault of their own code.
#pragma once

#include <sys/types.h>

#include <array>
#include <optional>
#include <string>

#include "common/base/descriptor.h"

namespace pca {

class FaultEvents {
public:
    // For a process that has one thread so far; 0 is this one. They begin switched off, and end
    // with this or with the process's next exec. Throws Error, with the cause and its cure.
    explicit FaultEvents(pid_t pid);

    void setOn(bool on) const;

private:
    std::array<Descriptor, 2> events_;
};

// Empty if there is nothing in the way of FaultEvents.
std::optional<std::string> whyNoFaultEvents();

}  // namespace pca
