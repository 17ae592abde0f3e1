// Reads the index and the data of one Cube metric. Rows keep only what is not 0, since most threads
// never come to most of a call tree.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "analyzer/import/cube_anchor.h"
#include "analyzer/import/cube_types.h"

namespace pca {

struct CubeCell {
    std::uint32_t column = 0;
    double value = 0;
};
using CubeRows = std::vector<std::vector<CubeCell>>;  // by node

// Adds rows up, at a cost of only what they have.
class RowSum {
public:
    explicit RowSum(std::size_t columns) : sums_(columns), isUsed_(columns) {}

    void add(std::uint32_t column, double value);
    void add(const std::vector<CubeCell>& row, double factor = 1);
    // In the order of the columns. It starts again from nothing.
    std::vector<CubeCell> take();

private:
    std::vector<double> sums_;
    std::vector<bool> isUsed_;
    std::vector<std::uint32_t> used_;
};

class CubeRowReader {
public:
    CubeRowReader(const CubeAnchor& anchor, Allowance& allowance);

    struct Files {
        std::string_view index;
        std::string_view data;
        std::size_t valueSize = 0;
        bool isInclusive = false;
    };
    // Each node's own amounts of one number of the type. Throws Error.
    CubeRows ownAmounts(const Files& files, const CubeNumber& number);

    // How many values were left out so far, as infinite or no numbers.
    std::size_t nonNumbers() const { return nonNumbers_; }

private:
    void subtractCallees(CubeRows& rows, const CubeNumber& number) const;

    const CubeAnchor& anchor_;
    Allowance& allowance_;
    std::vector<std::vector<std::uint32_t>> children_;
    std::vector<std::uint32_t> inclusiveOrder_;  // nodes, by position
    std::size_t nonNumbers_ = 0;
};

}  // namespace pca
