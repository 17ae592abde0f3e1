// The rows of one unit's line program: which line each instruction comes from.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "common/image/line_header.h"
#include "common/image/range_map.h"

namespace pca {

struct LineRow {
    std::uint64_t address = 0;
    std::uint32_t file = 1;
    std::uint32_t line = 1;  // 0 for code that belongs to no line
    std::uint16_t column = 0;
    bool statement = true;  // DWARF's is_stmt
};

class LineTable {
public:
    enum class Rows : std::uint8_t { thatChangeLine, all };

    // Keeps what precedes a malformed part. `code` is where the image has instructions: the rows of
    // routines that the linker dropped start outside it, though they may reach into it.
    LineTable(const LineProgram& program, AddressRange code, Rows kept = Rows::thatChangeLine);

    // Null if no row covers the address.
    const LineRow* find(std::uint64_t address) const;
    // Those that begin in the range, which must lie in one section.
    std::span<const LineRow> within(AddressRange range) const;

    std::size_t footprint() const {
        return rows_.capacity() * sizeof(LineRow) + sequences_.footprint();
    }

private:
    struct Sequence {
        std::size_t firstRow = 0;
        std::size_t endRow = 0;
    };

    void run(const LineProgram& program, AddressRange code, Rows kept);

    std::vector<LineRow> rows_;
    RangeMap<Sequence> sequences_;
};

}  // namespace pca
