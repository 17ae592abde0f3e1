// The machine code that an ELEMENT names. A datafile knows where to look: at the addresses that
// samples fell on, or in the map of the code that was counted.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <set>
#include <string>

#include "analyzer/disassembly/machine_code.h"
#include "analyzer/query/plan.h"

namespace pca {

struct KnownCodepath {
    bool probed = false;
    bool noise = false;
};

struct ChosenCode {
    struct InImage {
        std::set<FileAddress> addresses;                 // some in each body that has the element
        std::map<FileAddress, KnownCodepath> codepaths;  // all of the image's, if it was counted
    };
    std::map<std::string, InImage> images;  // by path; none if nothing matches
    std::function<bool(const CodeFrame&)> matches;
};

ChosenCode chooseCode(const Plan& plan, const std::string& element);

}  // namespace pca
