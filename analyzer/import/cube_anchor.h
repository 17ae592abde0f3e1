// What a Cube profile's anchor.xml defines: metrics, regions, the call tree and who ran it.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "analyzer/import/allowance.h"
#include "analyzer/import/region_stacks.h"

namespace pca {

struct CubeAnchor {
    struct Metric {
        std::string id;    // its files are named after it
        std::string kind;  // INCLUSIVE, EXCLUSIVE, POSTDERIVED...
        std::string name{};
        std::string title{};
        std::string type{};
        std::string unit{};
        std::string description{};
    };
    struct Node {
        std::uint32_t parent = noIndex;
        std::uint32_t region = 0;
        std::string callFile{};
        std::uint32_t callLine = 0;
    };
    struct Group {
        std::string name;
        std::string type;
        std::optional<std::uint32_t> rank;
    };
    struct Location {
        std::uint32_t column = 0;  // in each row of data
        std::uint32_t group = 0;
        std::string name{};
    };

    std::vector<Metric> metrics;
    std::vector<Region> regions;
    std::vector<Node> nodes;  // in pre-order
    std::vector<Group> groups;
    std::vector<Location> locations;  // by column
    std::string program;              // empty if it does not say
};

// The text may be gzipped. Throws Error unless all that it refers to is there.
CubeAnchor parseCubeAnchor(std::string text, Allowance& allowance);

}  // namespace pca
