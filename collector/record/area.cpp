#include "collector/record/area.h"

#include <fcntl.h>
#include <linux/futex.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <algorithm>
#include <bit>
#include <climits>

#include "collector/agent/range.h"
#include "common/base/error.h"

namespace pca {
namespace {

using agent::Slot;

// The file is sparse, but its length counts against the limit on file sizes.
std::uint32_t slotsAllowed(std::uint64_t counterBytes) {
    rlimit limit{};
    getrlimit(RLIMIT_FSIZE, &limit);
    const std::uint64_t fixed = agent::agentBytes + sizeof(agent::AreaHeader);
    const std::uint64_t slots =
        (std::max(limit.rlim_cur, fixed) - fixed) / (sizeof(Slot) + counterBytes);
    return std::clamp<std::uint64_t>(slots, 1, agent::mostSlots);
}

// Empty unless a sane record of at most `available` words begins at the position.
void copyRecord(const Slot& slot, std::uint32_t position, std::uint32_t available,
                std::vector<std::uint64_t>& copy) {
    const std::uint64_t* start = &slot.ring[position % agent::ringWords];
    const std::uint32_t words = agent::load<agent::RecordHeader>(agent::addressOf(start)).words;
    const bool sane = words <= std::min(available, agent::largestRecordWords);
    copy.assign(start, start + (sane ? words : 0));
}

}  // namespace

Area::Area(Descriptor file, CountingRoom room)
    : file_(std::move(file)), room_(room), slotCount_(slotsAllowed(room.total())) {
    const auto size =
        static_cast<off_t>(agent::agentBytes + agent::slotOffset(slotCount_, room.total()));
    if (ftruncate(file_.get(), size) != 0) throwSystemError("sizing the shared memory");
    // Reading a mapping past the end of its file would raise SIGBUS.
    fcntl(file_.get(), F_ADD_SEALS, F_SEAL_SHRINK | F_SEAL_SEAL);
    header_ = static_cast<agent::AreaHeader*>(map(0, sizeof(agent::AreaHeader)));
    if (header_ == nullptr) throwSystemError("mapping the shared memory");
    header_->slotCount = slotCount_;
    header_->counterBytes = room.total();
    header_->callTreeBytes = room.callTree;
    header_->slotTaken[0] = true;
}

Area::~Area() {
    for (Slot* slot : slots_) {
        if (slot != nullptr) munmap(slot, sizeof(Slot) + room_.total());
    }
    munmap(header_, sizeof(agent::AreaHeader));
}

void* Area::map(std::uint64_t offset, std::uint64_t size) const {
    void* memory = mmap(nullptr, size, PROT_READ | PROT_WRITE, MAP_SHARED, file_.get(),
                        static_cast<off_t>(agent::agentBytes + offset));
    return memory == MAP_FAILED ? nullptr : memory;
}

void Area::showSupervisor(pid_t tid) {
    header_->supervisor = supervisor_ = tid;
}

void Area::dismissAgents() {
    showSupervisor(0);
}

// In this order, since another thread may be dismissing them.
bool Area::hidesSupervisor() const {
    const std::uint32_t shown = header_->supervisor;
    const std::uint32_t meant = supervisor_;
    return meant != 0 && shown != meant;
}

Slot* Area::slot(std::uint32_t index) {
    if (index >= slotCount_) return nullptr;
    if (index >= slots_.size()) slots_.resize(index + 1);
    if (slots_[index] == nullptr) {
        slots_[index] = static_cast<Slot*>(
            map(agent::slotOffset(index, room_.total()), sizeof(Slot) + room_.total()));
    }
    return slots_[index];
}

bool Area::seemsFree(std::uint32_t index) const {
    const Slot* slot = index < slots_.size() ? slots_[index] : nullptr;
    return slot != nullptr && slot->request == agent::Request::none && slot->head == slot->tail;
}

void Area::release(std::uint32_t index) {
    Slot& freed = *slots_[index];
    freed.request = agent::Request::none;
    freed.mail = {};
    freed.tid = 0;
    freed.call = 0;
    freed.waitsForRoom = false;
    freed.mpi = {};
    freed.event = 0;
    freed.head = freed.tail = 0;
    header_->slotTaken[index] = false;
}

off_t Area::countersAt(std::uint32_t index) const {
    return static_cast<off_t>(agent::agentBytes + agent::slotOffset(index, room_.total()) +
                              sizeof(Slot));
}

void Area::readCounters(std::uint32_t index,
                        const std::function<void(std::uint64_t, const CounterPage&)>& take) const {
    const off_t start = countersAt(index);
    const off_t end = start + static_cast<off_t>(room_.counters);
    CounterPage page;
    for (off_t at = lseek(file_.get(), start, SEEK_DATA); at >= start && at < end;
         at = lseek(file_.get(), at + static_cast<off_t>(sizeof page), SEEK_DATA)) {
        // Through a mapping each counter is read whole, which a copy by the kernel does not
        // promise.
        const auto* live =
            agent::at<std::atomic<std::uint64_t>>(agent::addressOf(slots_[index] + 1) + at - start);
        for (std::uint64_t& counter : page) counter = live++->load(std::memory_order_relaxed);
        take((at - start) / sizeof page[0], page);
    }
}

agent::Range Area::callTree(std::uint32_t index) const {
    return agent::Range{room_.counters, room_.total()}.shifted(agent::addressOf(slots_[index] + 1));
}

void Area::zeroCounters(std::uint32_t index) {
    fallocate(file_.get(), FALLOC_FL_PUNCH_HOLE | FALLOC_FL_KEEP_SIZE, countersAt(index),
              static_cast<off_t>(room_.total()));
}

std::vector<std::uint32_t> Area::takeRinging() {
    std::vector<std::uint32_t> slots;
    std::uint32_t first = 0;
    for (auto& word : header_->ringing) {
        for (std::uint64_t bits = word == 0 ? 0 : word.exchange(0); bits != 0; bits &= bits - 1) {
            slots.push_back(first + std::countr_zero(bits));
        }
        first += 64;
    }
    return slots;
}

void Area::ringBell() {
    ++header_->bell;
    wakeWaiters(&header_->bell);
}

void Area::waitForBell(std::uint32_t lastHeard) {
    syscall(SYS_futex, &header_->bell, FUTEX_WAIT, lastHeard, nullptr);
}

bool drainRing(Slot& slot, std::uint32_t& tail, const std::function<bool(RecordWords)>& take) {
    const std::uint32_t head = slot.head;
    bool sensible = slot.tail == tail && head - tail <= agent::ringWords;
    if (sensible && head == tail) return true;
    const bool writerMayWait = head - tail > agent::ringWords - agent::largestRecordWords;
    for (std::vector<std::uint64_t> record; sensible && head != tail; tail += record.size()) {
        copyRecord(slot, tail, head - tail, record);
        sensible = !record.empty() && take(record);
    }
    slot.tail = tail = head;
    if (writerMayWait || slot.head - head != 0) wakeWaiters(&slot.tail);
    return sensible;
}

std::vector<std::uint64_t> peekAtCall(const Slot& slot, std::uint64_t call) {
    std::vector<std::uint64_t> record;
    copyRecord(slot, slot.head, agent::largestRecordWords, record);
    std::atomic_thread_fence(std::memory_order_acquire);
    if (slot.call != call) record.clear();
    return record;
}

void wakeWaiters(const void* futex) {
    syscall(SYS_futex, futex, FUTEX_WAKE, INT_MAX);
}

}  // namespace pca
