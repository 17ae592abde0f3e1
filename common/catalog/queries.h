// Queries, the kinds of data that PCA collects, and their metrics. The command line, the menus and
// the help all read this one table.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "common/catalog/viewpoints.h"

namespace pca {

// Which frame of a stack gets the amount.
enum class Charge : std::uint8_t { innermost, ownCode };

struct Unit {
    std::string_view name;  // in CSV and JSON
    double stored = 1;      // how many of the datafile's steps make one
};
inline constexpr Unit secondsUnit{"seconds", 1e6};

struct Metric {
    std::string_view name;
    std::string_view title;
    Unit unit;
    std::string_view combination;  // how amounts make a row, as --operator names it
    std::string_view description;
};

struct Query {
    std::string_view name;
    std::string_view title;
    std::span<const Metric> metrics;        // the first is the default
    std::span<const Viewpoint> attributes;  // the viewpoints of its own
    Charge charge{};
    std::string_view description;
};

std::span<const Query> queries();
const Query& queryNamed(std::string_view name);  // throws UsageError

bool hasViewpoint(const Query& query, Viewpoint viewpoint);
// All that its charts can have as rows, in the order for a menu.
std::vector<Viewpoint> viewpointsOf(const Query& query);

}  // namespace pca
