// What has been recorded since the datafile was last written.
#pragma once

#include <map>
#include <memory>
#include <vector>

#include "common/datafile/count_records.h"

namespace pca {

class Image;

struct Batch {
    struct ImageAddresses {
        std::shared_ptr<Image> image;
        std::vector<FileAddress> addresses;
    };

    // By id, since only the latest word on each is worth writing.
    std::map<std::uint32_t, ImageAddresses> images;
    std::map<std::uint32_t, ProcessInfo> processes;
    std::map<std::uint32_t, ThreadInfo> threads;
    std::vector<Omission> omissions;

    Stacks stacks;
    TimeSlices slices;
    std::vector<Counts> counts;
    std::vector<Calls> calls;
    Events events;
};

}  // namespace pca
