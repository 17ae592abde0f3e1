// The agent's end of the shared area: slots, rings and the mailbox.
//
// When the supervisor is gone, a thread drops its slot and all of this does nothing. The agent
// stays in place, since taking it out is the one step that the program could notice.
#pragma once

#include <cstdint>

#include "collector/agent/shared_area.h"
#include "collector/agent/thread.h"

namespace pca::agent {

// `area` is where its header is mapped.
void openChannel(std::uint64_t area);
// In the child of a fork that the agent saw. Any other child has no part in the run.
void rejoinChannel();

// As it was when the channel was opened.
const AreaSettings& areaHeader();
void countUnrecordedThread();

// Null if the thread is not recorded, or is no longer.
Slot* slotOf(Thread& thread);

// For a thread that has yet to run. The first two set Thread::slot if they succeed.
bool takeSlot(Thread& thread, std::uint32_t index);
void claimSlot(Thread& thread);
// Its counts must then not go to the slot of its block's last user.
void goWithoutSlot(Thread& thread);

// Room for the largest record at the ring's head. It waits while the ring is full.
std::uint64_t* reserveRecord(Thread& thread);
void publishRecord(Slot& slot, std::uint32_t words);

template <class Record>
void writeRecord(Thread& thread, RecordKind kind, Record record) {
    std::uint64_t* room = reserveRecord(thread);
    if (room == nullptr) return;
    record.header = {kind, wordsOf<Record>};
    store(addressOf(room), record);
    publishRecord(*thread.slot, wordsOf<Record>);
}

// Waits for the reply; false if there will be none. Signals must be held.
bool ask(Thread& thread, Request request);

}  // namespace pca::agent
