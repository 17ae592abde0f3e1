// Cube profiles, written byte by byte in each of the forms that real ones have.
#pragma once

#include <cstdint>
#include <string>
#include <utility>
#include <vector>

namespace pca::test {

using TarMembers = std::vector<std::pair<std::string, std::string>>;  // names and contents

std::string tarOf(const TarMembers& members, bool wrongChecksums = false);
std::string gzipped(const std::string& bytes);

struct MadeCube {
    struct Node {
        std::string region;  // one that begins with MPI_ is MPI's; others are in app.c
        int parent = -1;     // nodes are in pre-order
        int callLine = 0;
    };
    struct Metric {
        std::string name;
        std::string type = "DOUBLE";  // of 8 bytes
        bool inclusive = false;       // how it is stored
        std::string unit = "sec";
        std::vector<std::vector<double>> own{};  // by node and location; missing ones are 0
    };
    struct Form {
        bool bigEndian = false;
        bool dense = false;
        bool compressed = false;
        bool gzippedAnchor = false;
        bool gzippedTar = false;
        bool wrongChecksums = false;
    };

    std::vector<Node> nodes;
    std::vector<Metric> metrics;
    int ranks = 1;
    int threads = 1;  // of each

    // A region opens at this line of app.c.
    static int openingOf(int firstNode) { return 10 * (firstNode + 1); }

    std::string anchor() const;
    TarMembers members(const Form& form) const;  // the anchor comes last
    std::string bytes(const Form& form) const;
};

// A tree of that many nodes, with random visits and times at all of them.
MadeCube randomCube(unsigned seed, int nodes, int ranks, int threads);

}  // namespace pca::test
