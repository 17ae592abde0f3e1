// Appends what Score-P measured to a datafile: a Cube profile as a run with the query `cube`, and
// an OTF2 trace as one with `mpi`. Nothing is written until all of the input has been read.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "common/datafile/records.h"

namespace pca {

struct ImportRequest {
    std::string path;    // of a profile, a trace's anchor file, or a directory that has either
    std::string output;  // the datafile
    std::string name{};  // of the run; if empty, the experiment's
    std::string comment{};
};

struct ImportResult {
    std::string source;  // the file that was read
    std::vector<std::string> queries;
    std::size_t processes = 0;
    std::size_t threads = 0;
    std::vector<Omission> omissions;
};

// What a run from that file is called by default.
std::string experimentName(const std::string& path);

// Throws Error with the cause.
ImportResult importMeasurement(const ImportRequest& request);

}  // namespace pca
