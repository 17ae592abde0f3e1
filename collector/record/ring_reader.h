// Acts on the records that threads write to their rings.
#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "collector/record/census.h"
#include "collector/record/run_clock.h"

namespace pca {

class RingReader {
public:
    RingReader(const RunClock& clock, Census& census, StackTable& stacks)
        : clock_(clock), census_(census), stacks_(stacks) {}

    // Reads every ring, those of the threads that it learns of too, and frees the slots of those
    // that have ended.
    void drain(Family& family);

    // For a thread that has died without a word: reads what it left, and ends its account.
    void drainLast(Thread& thread);

    // Where a StackRecord says that the thread is.
    std::optional<Place> placeOf(const Thread& thread, RecordWords words);

    struct Reaping {
        std::shared_ptr<Process> process;
        CpuTime total;
    };
    // `parent` is null if it is not measured.
    void noteReaped(pid_t pid, CpuTime total, Process* parent);
    std::vector<Reaping> takeReapings() { return std::exchange(reapings_, {}); }

private:
    void drain(Thread& thread);
    void take(Thread& thread, RecordWords words);
    void takeSample(Thread& thread, RecordWords words);
    void takeSpawning(Thread& parent, const agent::SpawningRecord& record);
    void takeSpawned(Thread& parent, const agent::SpawnedRecord& record);
    void takeEnded(Thread& thread, const agent::EndedRecord& record);
    ClockReading readingOf(const agent::Usage& usage) const;

    const RunClock& clock_;
    Census& census_;
    StackTable& stacks_;
    std::vector<Reaping> reapings_;
};

void joinFamily(const std::shared_ptr<Thread>& thread, Family& family, std::uint32_t slot);
// The caller takes it off the family's list.
void leaveSlot(Thread& thread);

}  // namespace pca
