// The data of any query, in the one shape that the engine reads: a table in which each row has a
// stack, a thread, a time, attributes and values. A new query needs only a loader that fills one.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "analyzer/model/stack_tree.h"
#include "common/catalog/viewpoints.h"

namespace pca {

// Some rows, column by column. Each of a datafile's frames becomes one, so little is copied.
struct FactBlock {
    std::size_t run = 0;  // in Profile::runs
    std::vector<Node> stack;
    std::vector<std::uint32_t> thread;  // in Profile::threads
    std::vector<Microseconds> end;
    std::vector<std::uint32_t> samples;  // behind the row; 0 if it is exact
    std::vector<std::vector<std::uint32_t>> codes;
    std::vector<std::vector<std::uint64_t>> values;
};

// A viewpoint's reading of one column of codes. Codes with the same label share a row of a chart.
struct Attribute {
    Viewpoint viewpoint{};
    std::size_t column = 0;
    std::vector<std::string> labels;  // by code
};

// The rows that have one of these codes in a column.
struct Condition {
    std::size_t column = 0;
    std::vector<std::uint32_t> codes;
};

// Where a metric of the catalog is found.
struct Measure {
    std::string_view query;
    std::string_view metric;
    std::size_t column = 0;  // of values
    std::optional<Condition> only;
};

struct Facts {
    std::vector<FactBlock> blocks;
    std::vector<std::size_t> codeCounts;  // by column of codes
    std::vector<Attribute> attributes;
    std::vector<Measure> measures;
    std::optional<std::size_t> durationColumn;  // of values; without one, rows are instants
    std::optional<Condition> idle;              // rows that a chart should not put first
};

}  // namespace pca
