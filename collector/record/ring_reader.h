// Acts on the records that threads write to their rings.
#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "collector/record/call_reader.h"
#include "collector/record/census.h"
#include "collector/record/counter_reader.h"
#include "collector/record/mpi_reader.h"
#include "collector/record/run_clock.h"
#include "collector/record/task_namer.h"

namespace pca {

// Those that read what the agent tells of system calls, files, faults, tasks and MPI.
struct TraceReaders {
    TraceReaders(const RunClock& runClock, Census& census, StackTable& stacks, Batch& batch)
        : clock(runClock),
          files(batch),
          faults(clock, census, stacks, batch),
          tallies(census, stacks, faults, batch),
          calls(clock, census, stacks, files, tallies, batch),
          tasks(census),
          mpi(clock, census, stacks, batch) {}

    TickClock clock;
    FileTable files;
    FaultReader faults;
    TallyKeeper tallies;
    CallReader calls;
    TaskNamer tasks;
    MpiReader mpi;
};

class RingReader {
public:
    RingReader(const RunClock& clock, Census& census, StackTable& stacks, CounterReader& counters,
               TraceReaders& trace)
        : clock_(clock), census_(census), stacks_(stacks), counters_(counters), trace_(trace) {}

    // Reads every ring, those of the threads that it learns of too, and frees the slots of those
    // that have ended. `ringing` are slots that must turn out to have threads, or to be free.
    //
    // After a scribble, a thread may be waiting that nobody knows of. So the whole family is then
    // ended, and runs on as if the collector had died.
    void drain(Family& family, std::vector<std::uint32_t> ringing = {});
    void drain(Thread& thread);

    // For a thread that has died without a word: reads what it left, and ends its account.
    void drainLast(Thread& thread);

    // The same, if its ring has been read.
    void end(Thread& thread);

    void leaveSlot(Thread& thread);

    void noteReaped(const Reaping& reaping) { reapings_.push_back(reaping); }
    std::vector<Reaping> takeReapings() { return std::exchange(reapings_, {}); }

private:
    void giveUp(Family& family);
    void take(Thread& thread, RecordWords words);
    void takeSample(Thread& thread, RecordWords words);
    void takeMapping(Thread& thread, const agent::MappingRecord& record);
    void takeSpawning(Thread& parent, const agent::SpawningRecord& record);
    void takeSpawned(Thread& parent, const agent::SpawnedRecord& record);
    void takeReaped(Thread& parent, const agent::ReapedRecord& record);
    void takeEnded(Thread& thread, const agent::EndedRecord& record);
    ClockReading readingOf(const agent::Usage& usage) const;

    const RunClock& clock_;
    Census& census_;
    StackTable& stacks_;
    CounterReader& counters_;
    TraceReaders& trace_;
    std::vector<Reaping> reapings_;
    bool spawned_ = false;
};

void joinFamily(const std::shared_ptr<Thread>& thread, Family& family, std::uint32_t slot);

}  // namespace pca
