#include "collector/agent/channel.h"

#include <algorithm>
#include <bit>

namespace pca::agent {
namespace {

// The kernel zeroes this page in a forked child. Code that a JIT wrote can fork unseen, and the
// child must not write to its parent's ring.
struct alignas(pageSize) Membership {
    bool joined;
} membership;

// With no descriptor, a mapping can grow only by mremap, and not always in place. So each doubling
// is a new view of the same file, and older views stay for the threads that use them.
std::array<std::atomic<std::uint64_t>, std::bit_width(mostSlots)> views;

Slot* mapSlot(std::uint32_t index) {
    const unsigned order = std::bit_width(index);
    if (views[order] == 0) {
        const long view =
            systemCall(SYS_mremap, views[0].load(), 0, areaBytes(1U << order), MREMAP_MAYMOVE);
        if (view < 0) return nullptr;
        views[order] = view;
    }
    return at<Slot>(views[order] + areaBytes(index));
}

void ringBell() {
    ++areaHeader().bell;
    systemCall(SYS_futex, &areaHeader().bell, FUTEX_WAKE, 1);
}

void ringBellFor(const Thread& thread) {
    areaHeader().ringing[thread.slotIndex / 64] |= std::uint64_t{1} << thread.slotIndex % 64;
    ringBell();
}

// Only for a while, since a supervisor that dies wakes nobody. Thousands may be waiting.
void waitWhile(const void* word, auto value) {
    const timespec patience{.tv_sec = 0, .tv_nsec = 300'000'000};
    systemCall(SYS_futex, word, FUTEX_WAIT, value, &patience);
}

}  // namespace

Slot* openChannel(std::uint64_t area) {
    views[0] = area;
    systemCall(SYS_madvise, &membership, sizeof membership, MADV_WIPEONFORK);
    rejoinChannel();
    return mapSlot(0);
}

void rejoinChannel() {
    membership.joined = true;
}

AreaHeader& areaHeader() {
    return *at<AreaHeader>(views[0].load(std::memory_order_relaxed));
}

Slot* slotOf(Thread& thread) {
    const std::uint32_t supervisor = areaHeader().supervisor.load(std::memory_order_relaxed);
    if (!membership.joined || (supervisor & FUTEX_TID_MASK) == 0) thread.slot = nullptr;
    return thread.slot;
}

Slot* claimSlot(std::uint32_t& index) {
    AreaHeader& header = areaHeader();
    for (index = 0; index < std::min(header.slotCount, mostSlots); ++index) {
        if (header.slotTaken[index] || header.slotTaken[index].exchange(true)) continue;
        // Slots are freed when their rings are read, which short threads may outrun.
        if (index % 64 == 63) ringBell();
        Slot* slot = mapSlot(index);
        if (slot == nullptr) header.slotTaken[index] = false;
        return slot;
    }
    return nullptr;
}

std::uint64_t* reserveRecord(Thread& thread) {
    while (Slot* slot = slotOf(thread)) {
        const std::uint32_t head = slot->head.load(std::memory_order_relaxed);
        const std::uint32_t tail = slot->tail.load(std::memory_order_acquire);
        if (head - tail <= ringWords - largestRecordWords) return &slot->ring[head % ringWords];
        ringBellFor(thread);
        waitWhile(&slot->tail, tail);
    }
    return nullptr;
}

void publishRecord(Slot& slot, std::uint32_t words) {
    slot.head.store(slot.head.load(std::memory_order_relaxed) + words, std::memory_order_release);
}

bool ask(Thread& thread, Request request) {
    if (slotOf(thread) == nullptr) return false;
    thread.slot->request = request;
    ringBellFor(thread);
    while (Slot* slot = slotOf(thread)) {
        const Request state = slot->request;
        if (state == Request::none) return true;
        waitWhile(&slot->request, state);
    }
    return false;
}

}  // namespace pca::agent
