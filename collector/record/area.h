// The supervisor's end of one shared area. A wild program can scribble on it, so whatever is read
// from it is copied first and checked then.
#pragma once

#include <cstdint>
#include <cstring>
#include <functional>
#include <span>
#include <vector>

#include "collector/agent/range.h"
#include "collector/agent/shared_area.h"
#include "common/base/descriptor.h"

namespace pca {

// A record's words, its header included.
using RecordWords = std::span<const std::uint64_t>;

// One that is too short reads as zeros.
template <class Record>
Record recordIn(RecordWords words) {
    Record record{};
    if (words.size_bytes() >= sizeof record) {
        std::memcpy(&record, words.data(), sizeof record);
    }
    return record;
}

using CounterPage = std::array<std::uint64_t, agent::pageSize / sizeof(std::uint64_t)>;

// What each thread has after its slot, in bytes.
struct CountingRoom {
    std::uint64_t counters = 0;
    std::uint64_t callTree = 0;

    std::uint64_t total() const { return counters + callTree; }
};

class Area {
public:
    // Lays the area out in a new, empty file, with the first slot taken. Throws Error.
    Area(Descriptor file, CountingRoom room);
    Area(const Area&) = delete;
    Area& operator=(const Area&) = delete;
    ~Area();

    agent::AreaHeader& header() { return *header_; }

    // Agents record for as long as they find that thread's id in the header.
    void showSupervisor(pid_t tid);
    void dismissAgents();
    // True if they find another, and were not dismissed.
    bool hidesSupervisor() const;

    // Null if there is no such slot. It stays at its address.
    agent::Slot* slot(std::uint32_t index);
    // For one that is given to no thread: whether it shows no sign of having one all the same.
    bool seemsFree(std::uint32_t index) const;
    // For another thread to take. Its last user must be certain never to touch it again.
    void release(std::uint32_t index);

    std::uint64_t counterCapacity() const { return room_.counters / sizeof(std::uint64_t); }
    // Only the pages that the slot's threads have touched, each with its first counter's number.
    void readCounters(std::uint32_t index,
                      const std::function<void(std::uint64_t, const CounterPage&)>& take) const;
    agent::Range callTree(std::uint32_t index) const;
    // And its call tree.
    void zeroCounters(std::uint32_t index);

    // The slots that have rung the bell since the last call.
    std::vector<std::uint32_t> takeRinging();
    void ringBell();
    void waitForBell(std::uint32_t lastHeard);

private:
    void* map(std::uint64_t offset, std::uint64_t size) const;

    off_t countersAt(std::uint32_t index) const;

    Descriptor file_;
    CountingRoom room_;
    std::uint32_t slotCount_;
    agent::AreaHeader* header_;
    std::atomic<std::uint32_t> supervisor_ = 0;
    std::vector<agent::Slot*> slots_;
};

// Takes the published records out of a ring, from the reader's own `tail` on. At anything that
// makes no sense, also to `take`, it drops the rest and returns false.
bool drainRing(agent::Slot& slot, std::uint32_t& tail,
               const std::function<bool(RecordWords)>& take);

// A copy of the record of the given call; empty if the thread has left that call.
std::vector<std::uint64_t> peekAtCall(const agent::Slot& slot, std::uint64_t call);

void wakeWaiters(const void* futex);

}  // namespace pca
