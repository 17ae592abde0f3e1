// One row of the benchmark's table: what PCA measured, what its peers did, and the target.
#pragma once

#include <optional>
#include <string>
#include <vector>

namespace pca::bench {

struct Peer {
    std::string name;
    double value = 0;
};

// Less is better.
struct Figure {
    std::string what;
    std::string unit;
    double value = 0;
    std::vector<Peer> peers{};

    // The target is a limit, or else a share of one peer's value, or there is none.
    std::optional<double> limit{};
    std::string sharePeer{};
    double share = 0;
};
using Figures = std::vector<Figure>;

std::string tableHeading();
std::string tableRows(const Figure& figure);  // one for each peer
bool missesTarget(const Figure& figure);

}  // namespace pca::bench
