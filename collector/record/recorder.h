// Everything that is known of a run while it goes on, behind one lock. The threads that serve the
// agents, the one that keeps time and the one that writes the datafile all come through here.
#pragma once

#include <chrono>
#include <condition_variable>
#include <memory>
#include <mutex>
#include <span>
#include <stop_token>
#include <string>
#include <vector>

#include "collector/record/mailbox.h"
#include "collector/record/population.h"

namespace pca {

class Recorder {
public:
    Recorder(const RunClock& clock, const RecordingOptions& options);

    // The named program's process, before its exec.
    std::shared_ptr<Thread> begin(pid_t pid, const std::string& name);

    // The steps of an exec. Its thread is not taken for dead in between.
    bool followExec(Thread& thread);  // false if another thread's exec has just ended it
    void abandonExec(Thread& thread);
    void completeExec(const std::shared_ptr<Thread>& thread, const std::string& program);
    void welcome(const std::shared_ptr<Thread>& thread, const std::shared_ptr<Family>& family);
    void noteIds(Thread& thread, const NestedIds& nested);
    void noteRank(Thread& thread, const RankInfo& rank);
    void leaveUnmeasured(Thread& thread, Omission omission);

    // Empties the rings first, so that each request finds all that went before it done.
    // False once the family has no threads left.
    bool collectLetters(Family& family, std::vector<Letter>& letters);
    void reply(Thread& thread, std::uint64_t value, std::string_view parcel = {});

    void map(Thread& thread, const Mapping& mapping);
    // Returns the number of the image's first counter in that thread's family, if they all fit.
    std::optional<std::uint32_t> allotCounters(Thread& thread,
                                               const std::shared_ptr<RunImage>& image);
    // So that it is in the datafile even if it never runs.
    void list(const std::shared_ptr<RunImage>& image);
    void unmap(Thread& thread, agent::Range memory);
    void readClocks(Thread& thread, bool ofWholeProcess);
    std::vector<std::shared_ptr<RunImage>> imagesOf(const Thread& thread);
    void watchFaults(Thread& thread, bool on);
    void rename(const std::string& from, const std::string& to, bool exchanged);
    void omit(const Omission& omission);

    // For a process whose parent is not measured.
    void noteReaped(pid_t pid, CpuTime total);

    // `number` is 0 for one of pca.h's.
    void markEvent(const std::string& name, std::uint32_t number);
    // What happens during a pause is measured all the same, and not kept.
    void setPaused(bool paused);
    bool isPaused();

    // Once every elapsed interval.
    void look();

    // Returns early if there is enough for a frame. Until that is taken, the rings are left to fill
    // and then hold the program up, so that nothing is dropped and memory stays bounded.
    void waitForBatch(const std::stop_token& stop, std::chrono::steady_clock::time_point deadline);
    // Counters are read only `withCounts`, and when their threads end.
    Batch takeBatch(bool withCounts);
    // Ends every account; what survivors do from here on is not kept.
    void finish();
    // For a run that can no longer be kept. To the agents it is as if the collector had died.
    void dismissAgents();
    RunTotals totals();

private:
    bool isBatchFull() const;
    void drainAll();
    void tellOfFullBatch();
    void closeStretch();
    void notePauseSoFar();

    const RunClock& clock_;
    std::mutex mutex_;
    std::condition_variable_any batchChanged_;
    Batch batch_;
    StackTable stacks_;
    Census census_;
    CounterReader counters_;
    TraceReaders trace_;
    RingReader rings_;
    Watcher watcher_;
    Population population_;
    std::string event_;
    Microseconds pausedSince_ = 0;
    bool dismissed_ = false;
};

}  // namespace pca
