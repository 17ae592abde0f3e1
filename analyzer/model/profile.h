// The measurements of some runs, decoded and joined. It never changes once it is loaded.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "analyzer/model/facts.h"
#include "analyzer/model/places.h"
#include "analyzer/model/reading.h"
#include "analyzer/model/run.h"
#include "analyzer/model/stack_tree.h"
#include "common/datafile/mpi_records.h"

namespace pca {

// In both, an id of 0 stands for those whose entries in the roster were lost.
struct ProfiledProcess {
    std::size_t run = 0;
    ProcessInfo info;
    RankInfo rank{.rank = noRank};
};
struct ProfiledThread {
    std::size_t process = 0;
    ThreadInfo info;
    TaskInfo task{};  // empty where the run has none for it
};

// How the threads of a run spent their time, in microseconds.
struct StateTimes {
    double running = 0;
    double waiting = 0;  // these two, and blockedByService, are without idle threads
    double blocked = 0;
    double idleWaiting = 0;
    double idleBlocked = 0;
    std::size_t idleThreads = 0;
    std::map<std::string, double> blockedByService;
};

struct EventMark {
    Microseconds time = 0;
    std::uint32_t code = 0;  // of the viewpoint `event`
};

struct ProfiledRun {
    Run run;
    std::vector<ImageUse> images;
    std::vector<Omission> omissions;
    std::vector<EventMark> events;  // ascending; only with Needs::events
    Microseconds lastFact = 0;
    StateTimes times;
    std::size_t lostFrames = 0;  // whose damage showed only when they were decoded

    Microseconds wallTime() const { return run.end ? run.end->wallTime : lastFact; }
};

struct MpiTrace;

struct Profile {
    std::vector<ProfiledRun> runs;
    std::vector<ProfiledProcess> processes;
    std::vector<ProfiledThread> threads;
    Places places;
    StackTree stacks;
    std::map<Reading, Facts> facts;
    std::shared_ptr<const MpiTrace> mpi;  // with Reading::mpi
    std::size_t lostNameFrames = 0;
    bool hasUnplacedCounts = false;  // of code whose map is missing
};

}  // namespace pca
