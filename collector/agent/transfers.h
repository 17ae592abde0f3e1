// What the read, write, send, receive and copy calls move: in which file, how much, where in it,
// and how much of that a device had to do.
#pragma once

#include <array>
#include <span>

#include "collector/agent/thread.h"

namespace pca::agent {

// Those calls, and those that set up transfers which no call shows.
bool concernsIo(std::uint32_t service);

// Has the supervisor know the files of the thread's call. Returns how many transfers it has.
std::uint8_t planTransfers(Thread& thread, std::array<Transfer, mostTransfers>& transfers);

// Right before the call and right after it.
void beginTransfers(Thread& thread, std::span<const Transfer> transfers);
void endTransfers(Thread& thread, const CallRecord& call, std::span<Transfer> transfers);

}  // namespace pca::agent
