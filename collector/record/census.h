// Keeps track of who is alive, and closes the accounts of those who are not.
#pragma once

#include <sys/types.h>

#include <cstdint>
#include <memory>
#include <set>
#include <string>
#include <unordered_map>

#include "collector/record/batch.h"
#include "collector/record/rank_roll.h"
#include "collector/record/stack_table.h"
#include "collector/record/tasks.h"

namespace pca {

struct RecordingOptions {
    Intervals intervals;
    bool cpu = false;      // keep time on a processor
    bool elapsed = false;  // and waiting and blocked time
    bool mpi = false;
    agent::Tracing tracing{};
    std::string whyFaultsAreSampled{};  // if they are, in all processes

    bool needsSamples() const {
        return cpu || tracing.tasks || (tracing.faults && !tracing.faultSignals);
    }
};

struct RunTotals {
    std::uint32_t processes = 0;
    std::uint32_t threads = 0;
    std::uint64_t samples = 0;
    std::uint64_t systemCalls = 0;
    std::uint64_t faults = 0;
    std::uint64_t switches = 0;
    std::uint64_t mpiCalls = 0;
    Microseconds cpu = 0;
    std::vector<Omission> omissions;
    RankRoll ranks;
    std::string damage;  // why its numbers may be wrong; empty if nothing says so
};

// The kernel's last word on a process, which covers the children that it reaped in turn.
struct Reaping {
    pid_t pid = 0;
    std::uint32_t parent = 0;  // 0 if that is not in the run
    Microseconds time = 0;
    CpuTime total;
};

class Census {
public:
    Census(RecordingOptions options, Batch& batch, StackTable& stacks);

    const RecordingOptions& options() const { return options_; }
    const RunTotals& totals() const { return totals_; }

    bool paused() const { return paused_; }
    void setPaused(bool paused) { paused_ = paused; }

    // Neither is in the datafile before identify(). `parent` is null for the first.
    std::shared_ptr<Process> addProcess(const Process* parent, bool sharesMemory);
    std::shared_ptr<Thread> addThread(std::shared_ptr<Process> process, Microseconds start,
                                      std::string name);
    void identify(Thread& thread, pid_t tid);
    void rename(Thread& thread, const std::string& name);
    void noteTask(const Thread& thread);
    void noteRank(Process& process, RankInfo rank);
    void noteExec(Thread& thread, const std::string& program);

    // Puts what is certain of its time in the batch.
    void settle(Thread& thread);
    void end(Thread& thread);

    // Our id for the child that a process knows by `id`; 0 if it is none that we have met.
    pid_t childOf(const Process& parent, pid_t id) const;
    // One that began unseen, as a fork from a JIT's code does, is added as not measured.
    std::shared_ptr<Process> takeReaped(const Reaping& reaping);
    // Once all its threads have ended and its own children are accounted for.
    void reconcile(Process& process, CpuTime total);
    // Drops those that ended and that nobody will reap, as under an ignored SIGCHLD.
    void forgetUnreaped();

    // Each is listed once.
    void omit(const Omission& omission);
    // Shared memory has shown nonsense. Its family is given up when its rings are next read.
    void noteScribble(const Thread& thread);

    // Adds the batch's single events to the totals, before it is taken.
    void countEvents();

private:
    void record(std::uint32_t thread, const Slice& slice);

    RecordingOptions options_;
    Batch& batch_;
    StackTable& stacks_;
    RunTotals totals_;
    bool paused_ = false;
    std::int64_t systemOwed_ = 0;
    std::uint32_t lastProcess_ = 0;
    std::uint32_t lastThread_ = 0;
    std::unordered_map<pid_t, std::shared_ptr<Process>> unreaped_;
    std::vector<std::shared_ptr<Process>> vanished_;
    std::set<std::pair<std::string, std::string>> omitted_;
};

}  // namespace pca
