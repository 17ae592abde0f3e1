// What stands before each name of a call tree in text.
#pragma once

#include <string>
#include <vector>

#include "analyzer/chart/chart.h"
#include "cli/terminal.h"

namespace pca {

struct TreeIndents {
    std::vector<std::string> byRow;
    std::string legend;  // empty if they need none
};

// Two columns a level. Where that would crowd out the names, only forks are indented, with lines
// that lead to their branches.
TreeIndents indentTree(const std::vector<Row>& rows, const Terminal& terminal);

}  // namespace pca
