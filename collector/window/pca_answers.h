// What the window learns by asking the `pca` command. Each function throws Error with its message.
#pragma once

#include <string>
#include <vector>

#include "collector/elements/listing.h"
#include "collector/window/collect_call.h"
#include "common/base/captured_process.h"

namespace pca {

ProcessCall processOf(const CollectCall& call);

struct ListedRun {
    std::string number;
    std::string name;
    std::string command;
    std::vector<std::string> queries;
    std::string state;
};

// None if there is no such file yet.
std::vector<ListedRun> listRuns(const std::string& datafile);

struct ProgramListing {
    std::vector<ListedImage> images;
    std::vector<ListedModule> modules;
};

// From the output of an elementsCall.
ProgramListing parseListing(const std::string& json);

}  // namespace pca
