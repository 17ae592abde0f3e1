#include "collector/agent/channel.h"

#include <algorithm>

#include "collector/agent/tally.h"

namespace pca::agent {
namespace {

// The kernel zeroes this page in a forked child. Code that a JIT wrote can fork unseen, and the
// child must not write to its parent's ring.
struct alignas(pageSize) Membership {
    bool joined;
} membership;

AreaHeader* header;
AreaSettings settings;
std::uint32_t supervisor;

// With no descriptor, the way to another part of the file is to map it all anew for a moment.
bool mapSlot(Thread& thread, std::uint32_t index) {
    const Range window = windowOf(thread);
    if (thread.mappedSlot == index + 1) return true;
    const std::uint64_t offset = slotOffset(index, settings.counterBytes);
    // After mlockall, the new view would be locked too, and filled.
    systemCall(SYS_munlock, header, sizeof *header);
    const long view = systemCall(SYS_mremap, header, 0, offset + window.size(), MREMAP_MAYMOVE);
    if (view < 0) return false;
    const bool moved = systemCall(SYS_mremap, view + offset, window.size(), window.size(),
                                  MREMAP_MAYMOVE | MREMAP_FIXED, window.start) > 0;
    systemCall(SYS_munmap, view, moved ? offset : offset + window.size());
    if (moved) thread.mappedSlot = index + 1;
    return moved;
}

void ringBell() {
    ++header->bell;
    systemCall(SYS_futex, &header->bell, FUTEX_WAKE, 1);
}

void ringBellFor(const Thread& thread) {
    header->ringing[thread.slotIndex / 64] |= std::uint64_t{1} << thread.slotIndex % 64;
    ringBell();
}

// Only for a while, since a supervisor that dies wakes nobody. Thousands may be waiting.
// False if the while has passed.
bool waitWhile(const void* word, auto value) {
    const timespec patience{.tv_sec = 0, .tv_nsec = 300'000'000};
    return systemCall(SYS_futex, word, FUTEX_WAIT, value, &patience) != -ETIMEDOUT;
}

// The supervisor is called in early, so that it reads one part of the ring while the thread fills
// the next.
constexpr std::uint32_t wordsBetweenBells = ringWords / 3;

[[gnu::noinline]] void callForRoom(Thread& thread, Slot& slot, std::uint32_t tail, bool full) {
    withoutTrace(thread, [&] {
        thread.headAtBell = slot.head;
        ringBellFor(thread);
        if (!full) return;
        slot.waitsForRoom = true;
        waitWhile(&slot.tail, tail);
        slot.waitsForRoom = false;
    });
}

}  // namespace

void openChannel(std::uint64_t area) {
    header = at<AreaHeader>(area);
    settings = *header;
    supervisor = header->supervisor & FUTEX_TID_MASK;
    // A core file would hold every page, touched or not. Each slot's view inherits this.
    systemCall(SYS_madvise, header, sizeof *header, MADV_DONTDUMP);
    systemCall(SYS_madvise, &membership, sizeof membership, MADV_WIPEONFORK);
    rejoinChannel();
}

void rejoinChannel() {
    membership.joined = true;
}

const AreaSettings& areaHeader() {
    return settings;
}

void countUnrecordedThread() {
    ++header->unrecordedThreads;
}

Slot* slotOf(Thread& thread) {
    const std::uint32_t present = header->supervisor.load(std::memory_order_relaxed);
    if (!membership.joined || present == 0 || present != supervisor) thread.slot = nullptr;
    return thread.slot;
}

bool takeSlot(Thread& thread, std::uint32_t index) {
    if (!mapSlot(thread, index)) return false;
    thread.slot = at<Slot>(windowOf(thread).start);
    thread.slotIndex = index;
    return true;
}

void claimSlot(Thread& thread) {
    for (std::uint32_t index = 0; index < settings.slotCount; ++index) {
        if (header->slotTaken[index] || header->slotTaken[index].exchange(true)) continue;
        // Slots are freed when their rings are read, which short threads may outrun.
        if (index % 64 == 63) ringBell();
        if (!takeSlot(thread, index)) header->slotTaken[index] = false;
        return;
    }
}

void goWithoutSlot(Thread& thread) {
    if (thread.mappedSlot == 0) return;
    const Range window = windowOf(thread);
    systemCall(SYS_mmap, window.start, window.size(), PROT_READ | PROT_WRITE,
               MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | MAP_FIXED, -1, 0);
    thread.mappedSlot = 0;
}

std::uint64_t* reserveRecord(Thread& thread) {
    while (Slot* slot = slotOf(thread)) {
        const std::uint32_t head = slot->head.load(std::memory_order_relaxed);
        const std::uint32_t tail = slot->tail.load(std::memory_order_acquire);
        const bool full = head - tail > ringWords - largestRecordWords;
        // Samples alone come slowly enough for the supervisor's regular looks.
        const bool floods = areaHeader().tracing.any() || areaHeader().preload.front() != 0;
        if (!full &&
            (std::min(head - tail, head - thread.headAtBell) < wordsBetweenBells || !floods)) {
            return &slot->ring[head % ringWords];
        }
        callForRoom(thread, *slot, tail, full);
    }
    return nullptr;
}

void publishRecord(Slot& slot, std::uint32_t words) {
    slot.head.store(slot.head.load(std::memory_order_relaxed) + words, std::memory_order_release);
}

bool ask(Thread& thread, Request request) {
    if (slotOf(thread) == nullptr) return false;
    thread.slot->mail.sender = thread.tid;
    thread.slot->request = thread.slot->mail.request = request;
    ringBellFor(thread);
    while (Slot* slot = slotOf(thread)) {
        const Request state = slot->request;
        if (state == Request::none) return true;
        // A wild program may have wiped out the first ring.
        if (!waitWhile(&slot->request, state)) ringBellFor(thread);
    }
    return false;
}

}  // namespace pca::agent
