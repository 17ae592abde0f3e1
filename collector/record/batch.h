// What has been recorded since the datafile was last written.
#pragma once

#include <map>
#include <memory>
#include <tuple>
#include <vector>

#include "common/datafile/count_records.h"
#include "common/datafile/mpi_records.h"
#include "common/datafile/system_records.h"

namespace pca {

class RunImage;

// Where it has an image, its type is yet to be named after the routine there.
struct Task {
    TaskInfo info;
    std::shared_ptr<RunImage> image{};
    FileAddress start{};
};

struct Batch {
    struct ImageAddresses {
        std::shared_ptr<RunImage> image;
        std::vector<FileAddress> addresses;
    };

    // By id, since only the latest word on each is worth writing.
    std::map<std::uint32_t, ImageAddresses> images;
    std::map<std::uint32_t, ProcessInfo> processes;
    std::map<std::uint32_t, ThreadInfo> threads;
    std::map<std::uint32_t, Task> tasks;
    std::map<std::uint32_t, FileInfo> files;
    std::map<std::uint32_t, RankInfo> ranks;
    std::vector<Omission> omissions;

    Stacks stacks;
    TimeSlices slices;
    std::vector<Counts> counts;
    std::vector<Calls> calls;
    Events events;
    SystemCalls systemCalls;
    Regions regions;
    PageFaults faults;
    Switches switches;
    Pauses pauses;
    Communicators communicators;
    MpiCalls mpiCalls;

    // Indexes into mpiCalls; the second by thread, stack and function.
    std::map<CommunicatorKey, std::uint32_t> communicatorsUsed;
    std::map<std::tuple<std::uint32_t, StackId, std::uint32_t>, std::size_t> lastPolls;

    // Of the kinds that a program can make faster than they are written.
    std::size_t singleEvents() const {
        return systemCalls.thread.size() + faults.thread.size() + switches.thread.size() +
               mpiCalls.thread.size();
    }
};

}  // namespace pca
