// Runs of the recorded queries for the analyzer's tests, made call by call.
#pragma once

#include <string>
#include <vector>

#include "common/datafile/system_records.h"
#include "tests/support/made_run.h"

namespace pca::test {

struct MadeCall {
    std::size_t stack = 0;  // among those that the run was made with
    std::uint16_t service = 0;
    std::int64_t result = 0;
    std::uint32_t file = 0;  // 0 if it moves nothing
    std::uint64_t offset = noOffset;
    std::uint32_t source = 0;  // of a copy
    std::uint32_t thread = 1;
    Nanoseconds duration = 1000;
    std::uint64_t physical = 0;

    std::uint64_t bytes() const { return std::max<std::int64_t>(result, 0); }
    bool writes() const { return service != 0; }  // any but `read`
};

// It has all four queries and three threads. Files 1 and 2 are /data/in and /data/out, and 3 is a
// pipe. Regions 1 to 3 are the heap, the variable `grid`, and the inside of calls.
struct MadeCalls {
    // Stacks as MadeRun has them, without amounts.
    explicit MadeCalls(const std::vector<std::string>& stacks);

    // It begins a millisecond after the previous one did.
    void add(const MadeCall& call);
    void addFaults(std::size_t stack, std::uint32_t region, std::uint64_t page, std::uint64_t count,
                   std::uint32_t samples = 0, std::uint32_t thread = 1);
    void addSwitches(std::size_t stack, std::uint32_t thread, std::uint64_t voluntary,
                     std::uint64_t preempted);
    void appendTo(const std::string& path) const;

    MadeRun run;
    std::vector<StackId> ids;
    SystemCalls calls;
    Files files;
    Regions regions;
    PageFaults faults;
    Switches switches;
    Tasks tasks;
};

}  // namespace pca::test
