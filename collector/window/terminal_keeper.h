// The process that stands between the window and a run, so that the run never depends on the
// window.
//
// It leads the session and holds the pseudo-terminal, since the end of either would hang up the
// program. It always reads the program's output, and drops the oldest of what the window is too
// slow for. Once the window is gone, the program's input is at its end. It stays until the last
// process of the run has ended.
#pragma once

#include <cstddef>
#include <string>

#include "collector/window/collect_call.h"

namespace pca {

// The first byte of a packet on the SOCK_SEQPACKET socket between the two.
enum class Packet : char {
    started = 'p',  // to the window, first of all, with the pid of `pca` in decimal
    output = 'o',   // to the window, with bytes
    ended = 'e',    // to the window, with the wait status of `pca` in decimal
    input = 'i',    // to the keeper, with bytes
    endProgram = 't',
    stopCollecting = 's',
};

inline constexpr int ownFailure = 125;  // the status of `pca collect` when the fault is its own
inline constexpr std::size_t largestPacket = 1 << 16;

// Never waits. False if the packet was not taken.
bool sendPacket(int socket, Packet kind, const std::string& bytes = "");

// For a process that leads a new session. Runs `pca` at that path on `terminal`, the master side.
void keepTerminal(int socket, int terminal, const std::string& pca, const CollectCall& call);

}  // namespace pca
