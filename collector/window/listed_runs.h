// The runs of a datafile, as `pca runs` gives them.
#pragma once

#include <string>
#include <vector>

namespace pca {

struct ListedRun {
    std::string number;
    std::string name;
    std::string command;
    std::vector<std::string> queries;
    std::string state;
};

// None if there is no such file yet. Throws Error if it cannot be read, or is no datafile.
std::vector<ListedRun> listRuns(const std::string& datafile);

}  // namespace pca
