// Makes the data of `faults`: gives each fault the region that its address lay in at the time.
#pragma once

#include <functional>
#include <map>
#include <memory>
#include <string>
#include <tuple>
#include <vector>

#include "collector/record/census.h"
#include "collector/record/tick_clock.h"

namespace pca {

struct FaultCount {
    std::uint32_t thread = 0;
    Microseconds time = 0;
    StackId stack = 0;
    std::uint64_t minor = 0;
    std::uint64_t major = 0;
    std::uint32_t samples = 0;
};

class FaultReader {
public:
    FaultReader(TickClock& clock, const Census& census, StackTable& stacks, Batch& batch);

    // When it has just made an exec, and when it is new.
    void noteExec(Process& process);
    void noteFork(const Process& parent, Process& child, bool sharesMemory, Microseconds time);
    void takeMapping(const Thread& thread, const agent::MappingRecord& record);

    // Where that is denied, the process's faults are sampled.
    static void watch(Process& process, bool on);

    // A FaultRecord.
    void take(Thread& thread, RecordWords words);
    void addInsideCall(const FaultCount& count);
    // Does nothing for a process whose faults come one by one.
    void addSampled(const Process& process, const FaultCount& count);

    // One thread may fault in what another mapped, and their rings are read in no order. So both
    // wait until all rings have been read from before a time.
    void catchUpTo(Nanoseconds time);

private:
    using Region = RegionMap::Region;

    struct Step {
        Nanoseconds time;
        std::function<void()> take;
    };

    Region regionOf(RegionKind kind, const std::string& name = {}, const std::string& image = {});
    Region regionIn(const Mapping& mapping, TargetAddress address);
    void add(const FaultCount& count, Region region, std::uint64_t address);

    TickClock& clock_;
    const Census& census_;
    StackTable& stacks_;
    Batch& batch_;
    std::vector<RegionInfo> regions_;  // each has an id once it has had a fault
    std::map<std::tuple<RegionKind, std::string, std::string>, Region> byName_;
    std::uint32_t lastId_ = 0;
    std::vector<Step> waiting_;
};

}  // namespace pca
