#include "collector/agent/steering.h"

#include "collector/agent/call_record.h"
#include "collector/agent/calls.h"
#include "collector/agent/channel.h"
#include "collector/agent/mpi.h"
#include "collector/agent/tally.h"
#include "collector/include/pca.h"

namespace pca::agent {

void interceptSteering(Thread& thread) {
    const std::uint64_t what = thread.arguments[1];
    if (thread.arguments[0] != PCA_SIGNATURE) return;
    if (what == relayMpiRecord) return composeMpiRecord(thread);
    if (what < PCA_EVENT || what > PCA_RESUME) return;

    holdSignals(thread);
    if (Slot* slot = slotOf(thread)) {
        constexpr std::size_t longestEventName = 255;
        putInParcel(*slot, thread.arguments[2], longestEventName);
        slot->mail.event = 0;
        ask(thread, what == PCA_EVENT   ? Request::event
                    : what == PCA_PAUSE ? Request::pause
                                        : Request::resume);
    }
    completeCall(thread, makeHeldCall(thread));
}

void tellOfEvent(Thread& thread, std::uint32_t number) {
    // With nobody to tell, this at least spares the thread its next trap.
    Slot& slot = *at<Slot>(windowOf(thread).start);
    slot.event = slot.mail.event = number;
    const Tally tally = readTally(thread);
    ask(thread, Request::event);
    rewindTally(thread, tally);
}

std::size_t putInParcel(Slot& slot, std::uint64_t text, std::size_t most, std::size_t start) {
    std::size_t size = 0;
    for (; size < most; ++size) {
        const std::uint64_t address = text + size;
        if ((size == 0 || address % pageSize == 0) && !isReadable(address & -8)) break;
        slot.parcel[start + size] = load<char>(address);
        if (slot.parcel[start + size] == 0) break;
    }
    slot.parcel[start + size] = 0;
    return start + size + 1;
}

}  // namespace pca::agent
