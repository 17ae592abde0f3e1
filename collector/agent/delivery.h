// The real handler of every signal that the agent or the program catches.
//
// It runs on the agent's stack with signals held. For one of the program's, it builds the
// frame where the kernel would have, and returns into the program's handler.
#pragma once

#include <csignal>

#include "collector/agent/registers.h"

namespace pca::agent {

[[gnu::visibility("hidden")]] void wrapSignal(int signal, siginfo_t* info, Context* context);

}  // namespace pca::agent
