#include "analyzer/import/cube_rows.h"

#include <byteswap.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>
#include <numeric>
#include <utility>

#include "analyzer/import/tar_archive.h"

namespace pca {
namespace {

class Cursor {
public:
    Cursor(std::string_view bytes, std::string_view what, bool swapped = false)
        : isSwapped(swapped), rest_(bytes), what_(what) {}

    bool isSwapped;

    bool skip(std::string_view marker) {
        const bool isThere = rest_.starts_with(marker);
        if (isThere) rest_.remove_prefix(marker.size());
        return isThere;
    }
    std::string_view rest() const { return rest_; }
    std::string_view take(std::uint64_t count, std::uint64_t size = 1) {
        if (count > rest_.size() / size)
            throw Error(fmt::format("its {} is shorter than it should be", what_));
        const std::string_view taken = rest_.substr(0, count * size);
        rest_.remove_prefix(taken.size());
        return taken;
    }
    std::uint64_t number(std::size_t size) { return numberAt(take(size).data(), size); }
    std::uint64_t numberAt(const char* bytes, std::size_t size) const {
        std::uint64_t bits = 0;
        std::memcpy(&bits, bytes, size);
        return isSwapped ? bswap_64(bits) >> (64 - 8 * size) : bits;
    }

private:
    std::string_view rest_;
    std::string_view what_;
};

struct Index {
    bool isSwapped = false;
    std::vector<std::uint32_t> positions;
};

Index parseIndex(std::string_view bytes, std::size_t nodeCount) {
    enum Kind : std::uint8_t { sparse = 1, dense = 3 };
    Cursor cursor(bytes, "index");
    const std::uint64_t one = cursor.skip("CUBEX.INDEX") ? cursor.number(4) : 0;
    if (one != 1 && one != bswap_32(1)) throw Error("its index does not begin as Cube's do");
    cursor.isSwapped = one != 1;
    cursor.take(2);  // a version
    Index index{cursor.isSwapped, {}};
    const std::uint64_t kind = cursor.number(1);
    if (kind == dense) {
        index.positions.resize(nodeCount);
        std::iota(index.positions.begin(), index.positions.end(), 0);
        return index;
    }
    if (kind != sparse) throw Error(fmt::format("its index is of the unknown kind {}", kind));
    std::vector<bool> isListed(nodeCount);
    for (std::uint64_t count = cursor.number(4); count > 0; --count) {
        const std::uint64_t position = cursor.number(4);
        if (position >= nodeCount) {
            throw Error(fmt::format("its index names node {} of a call tree that has {}", position,
                                    nodeCount));
        }
        if (isListed[position]) throw Error(fmt::format("its index names node {} twice", position));
        isListed[position] = true;
        index.positions.push_back(position);
    }
    return index;
}

// Calls visit(position, bytes).
void forEachRow(Cursor data, const Index& index, std::uint64_t rowSize, Allowance& allowance,
                const auto& visit) {
    if (data.skip("CUBEX.DATA")) {
        for (const std::uint32_t position : index.positions) visit(position, data.take(rowSize));
        if (data.rest().size() >= rowSize) throw Error("its data has more rows than its index");
        return;
    }
    if (!data.skip("ZCUBEX.DATA")) throw Error("its data does not begin as Cube's does");
    const std::uint64_t count = data.number(8);
    Cursor table(data.take(count, 24), "data", data.isSwapped);
    allowance.hold(rowSize);
    // Each stream has one row. They need not be in order, and a row that is all 0 may have none.
    for (std::uint64_t i = 0; i < count; ++i) {
        const std::uint64_t rawOffset = table.number(8);
        Cursor streams = data;
        const std::uint64_t packedOffset = table.number(8);
        const std::uint64_t packedSize = table.number(8);
        if (packedSize == 0) continue;
        if (rawOffset % rowSize != 0 || rawOffset / rowSize >= index.positions.size())
            throw Error("its compressed data has a row that its index lacks");
        streams.take(packedOffset);
        const std::string_view packed = streams.take(packedSize);
        allowance.pass(rowSize + packedSize);
        visit(index.positions[rawOffset / rowSize], inflated(packed, rowSize));
    }
}

double valueOf(std::uint64_t bits, const CubeNumber& number) {
    if (number.form == CubeNumber::Form::real) return std::bit_cast<double>(bits);
    const std::size_t unused = 64 - 8 * number.size;
    if (number.form == CubeNumber::Form::integer)
        return static_cast<double>(static_cast<std::int64_t>(bits << unused) >> unused);
    // A counter that ran backward by a little has wrapped around.
    constexpr std::uint64_t wrapped = 0xffffffff00000000;
    return bits >= wrapped ? 0 : static_cast<double>(bits);
}

}  // namespace

void RowSum::add(std::uint32_t column, double value) {
    if (!isUsed_[column]) used_.push_back(column);
    isUsed_[column] = true;
    sums_[column] += value;
}

void RowSum::add(const std::vector<CubeCell>& row, double factor) {
    for (const CubeCell& cell : row) add(cell.column, factor * cell.value);
}

std::vector<CubeCell> RowSum::take() {
    if (!std::ranges::is_sorted(used_)) std::ranges::sort(used_);
    std::vector<CubeCell> row;
    row.reserve(used_.size());
    for (const std::uint32_t column : used_) {
        isUsed_[column] = false;
        if (const double sum = std::exchange(sums_[column], 0); sum != 0)
            row.push_back({column, sum});
    }
    used_.clear();
    return row;
}

CubeRowReader::CubeRowReader(const CubeAnchor& anchor, Allowance& allowance)
    : anchor_(anchor), allowance_(allowance), children_(anchor.nodes.size()) {
    const std::vector<CubeAnchor::Node>& nodes = anchor.nodes;
    for (std::uint32_t node = 0; node < nodes.size(); ++node) {
        if (nodes[node].parent != noIndex) children_[nodes[node].parent].push_back(node);
    }
    for (std::uint32_t node = 0; node < nodes.size(); ++node) {
        if (nodes[node].parent == noIndex) inclusiveOrder_.push_back(node);
        std::ranges::copy(children_[node], std::back_inserter(inclusiveOrder_));
    }
}

CubeRows CubeRowReader::ownAmounts(const Files& files, const CubeNumber& number) {
    // Sums of larger ones could overflow. A minimum or maximum of nothing is beyond it.
    constexpr double largest = 1e200;
    const std::size_t columns = anchor_.locations.size();
    allowance_.pass(sizeof(double) * (anchor_.nodes.size() + columns));
    const Index index = parseIndex(files.index, anchor_.nodes.size());
    const Cursor data(files.data, "data", index.isSwapped);
    CubeRows rows(anchor_.nodes.size());
    std::vector<CubeCell> row;
    std::size_t cells = 0;
    const auto keep = [&](std::uint32_t position, std::string_view bytes) {
        row.clear();
        for (std::uint32_t column = 0; column < columns; ++column) {
            const char* at = &bytes[column * files.valueSize + number.offset];
            const double value = valueOf(data.numberAt(at, number.size), number);
            if (!(std::abs(value) < largest)) {
                if (number.combining == Combining::sum) ++nonNumbers_;
            } else if (value != 0) {
                row.push_back({column, value});
            }
        }
        allowance_.hold((cells += row.size()) * sizeof(CubeCell));
        rows[files.isInclusive ? inclusiveOrder_[position] : position] = row;
    };
    forEachRow(data, index, columns * files.valueSize, allowance_, keep);
    if (files.isInclusive && number.combining == Combining::sum) subtractCallees(rows, number);
    return rows;
}

// A node comes before its callees, so theirs are still inclusive.
void CubeRowReader::subtractCallees(CubeRows& rows, const CubeNumber& number) const {
    constexpr double rounding = 1e-13;
    RowSum sum(anchor_.locations.size());
    std::vector<double> inclusive(anchor_.locations.size());
    for (std::uint32_t node = 0; node < rows.size(); ++node) {
        if (children_[node].empty()) continue;
        sum.add(rows[node]);
        for (const std::uint32_t child : children_[node]) sum.add(rows[child], -1);
        std::vector<CubeCell> own = sum.take();
        for (const CubeCell& cell : rows[node]) inclusive[cell.column] = std::abs(cell.value);
        std::erase_if(own, [&](const CubeCell& cell) {
            if (number.form == CubeNumber::Form::natural) return cell.value < 0;
            return number.form == CubeNumber::Form::real &&
                   std::abs(cell.value) < rounding * inclusive[cell.column];
        });
        for (const CubeCell& cell : rows[node]) inclusive[cell.column] = 0;
        rows[node] = std::move(own);
    }
}

}  // namespace pca
