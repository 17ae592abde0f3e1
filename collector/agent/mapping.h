// Takes over each image as it is mapped, before any of its code can run.
#pragma once

#include "collector/agent/thread.h"

namespace pca::agent {

// Applies the plans in the supervisor's last reply. Returns whether the agent can stay.
bool receivePlans(Thread& thread);

// Each returns at once if the call concerns no image.
void interceptMmap(Thread& thread);
void interceptOtherMapping(Thread& thread);
void interceptMunmap(Thread& thread);

}  // namespace pca::agent
