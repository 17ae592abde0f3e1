// Follows the threads of a trace, one after another, into and out of regions. That gives the stack
// of every microsecond of their lives, and says where MPI calls begin and end.
#pragma once

#include "analyzer/import/otf2_calls.h"

namespace pca {

class TracedThread {
public:
    TracedThread(const TraceDefinitions& definitions, RegionStacks& stacks, RunDraft& run);

    // A thread other than a process's first is taken to be idle while it is in no region.
    void begin(std::uint32_t thread, bool isFirst, TracedCalls& calls);
    // Regions that are still open end with the last event.
    void end();
    void finish();

    // Each event begins with this.
    void advance(OTF2_TimeStamp tick);
    void enter(OTF2_RegionRef region);
    void leave(OTF2_RegionRef region);
    void enterContext(OTF2_CallingContextRef context);
    void leaveContext(OTF2_CallingContextRef context);
    void sample(OTF2_CallingContextRef context);
    void setMeasuring(bool isOn) { isMeasuring_ = isOn; }

    // An event of MPI gets a call of `function` for itself if no region stands for one.
    void inCall(const char* function, const auto& work) {
        if (calls_->isInCall()) return work(*calls_);
        calls_->beginCall(function, now_, stack_);
        work(*calls_);
        calls_->endCall(now_);
    }

private:
    struct Open {
        RegionStacks::Index region = 0;
        StackId caller = 0;
        bool isCall = false;
    };

    RegionStacks::Index indexOf(OTF2_RegionRef region) const;
    const TraceDefinitions::Context& contextOf(OTF2_CallingContextRef context) const;
    StackId stackOf(OTF2_CallingContextRef context);
    void push(RegionStacks::Index region, StackId caller, StackId stack);
    void pop();
    void addSlice(Microseconds end, Microseconds duration);

    const TraceDefinitions& definitions_;
    RegionStacks& stacks_;
    RunDraft& run_;
    double nanosecondsInTick_;
    RegionStacks::Index outside_;
    RegionStacks::Index unmeasured_;
    std::vector<std::uint32_t> timesOpen_;  // by region
    std::vector<bool> isMpi_;               // likewise
    std::unordered_map<OTF2_CallingContextRef, StackId> stackOfContext_;
    TimeSlices slices_;
    std::size_t strayExits_ = 0;

    // Of the thread that is being read
    std::uint32_t thread_ = 0;
    bool isFirst_ = false;
    TracedCalls* calls_ = nullptr;
    bool hasBegun_ = false;
    bool isMeasuring_ = true;
    Nanoseconds now_ = 0;
    StackId stack_ = 0;
    std::vector<Open> open_;
};

}  // namespace pca
