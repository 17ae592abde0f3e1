// The words that made runs are written in; made_run.h describes them.
#pragma once

#include <map>
#include <string>

#include "common/datafile/records.h"

namespace pca::test {

struct MadeFrame {
    RoutineName routine;
    std::string module;
    std::uint32_t line = 0;
    std::string image = "/bin/prog";
};

MadeFrame parseFrame(std::string text);

// Takes what follows the last `mark` off the end of the text.
std::string takeAfter(char mark, std::string& text);

using Settings = std::map<std::string, std::string>;
// Takes "| KEY=VALUE ..." and the spaces before it off the end of the line.
Settings takeSettings(std::string& line, Settings defaults = {});

}  // namespace pca::test
