// The rows of a flat chart: each metric added up by one or two viewpoints.
//
// A row's own amount is what was charged to it. Its inclusive amount is that of every stack with a
// frame in the row, counted once however many such frames the stack has.
#pragma once

#include <array>
#include <vector>

#include "analyzer/query/selection.h"
#include "analyzer/query/tally.h"

namespace pca {

struct Entry {
    std::array<Item, 2> items{};  // by viewpoint
    std::vector<Sums> sums;       // by series
};

struct Tabulation {
    std::vector<Entry> entries;      // in the order of their items
    std::vector<GrandTotal> totals;  // by series
};

Tabulation tabulate(Selection& selection, const std::vector<Viewpoint>& viewpoints);

inline bool isPlace(Viewpoint viewpoint) {
    return infoOf(viewpoint).basis == Basis::place;
}

}  // namespace pca
