#include "collector/agent/tally.h"

#include "collector/agent/channel.h"

namespace pca::agent {

Tally readTally(const Thread& thread) {
    return areaHeader().tracing.tallies() ? tallyIn(thread, readRusage()) : Tally{};
}

void rewindTally(Thread& thread, Tally earlier) {
    thread.agentsTally += readTally(thread) - earlier;
}

}  // namespace pca::agent
