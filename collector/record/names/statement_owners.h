// Which inlined copy a statement belongs to. DWARF says that only of instructions, and the
// statements that begin at one are often of its caller, or of a routine that left no code at all.
// So the source position tells the routine, and the surroundings tell the copy.
#pragma once

#include <cstdint>
#include <map>
#include <vector>

#include "collector/record/names/placed_body.h"

namespace pca {

class StatementOwners {
public:
    explicit StatementOwners(const PlacedBody& body);

    // To be asked in the order of the rows. `instruction` is the one that the row is at.
    std::uint32_t ownerOf(const PlacedRow& row, const Block& block, std::uint32_t instruction);

private:
    // The copies of what opens on one line.
    struct Copies {
        std::multimap<std::uint64_t, std::uint32_t> unopened;  // by entry
        std::map<std::uint64_t, std::uint32_t> byStart;        // of each of their ranges
        std::uint32_t any = 0;
        std::uint32_t lastLine = 0;  // that has code, of a lambda
        const Block* openedIn = nullptr;
        std::uint32_t opened = 0;
    };

    std::uint32_t copyInUse(const Position& opening, Copies& copies, const PlacedRow& row,
                            const Block& block, std::uint32_t instruction);
    std::uint32_t copyAround(const Position& opening, std::uint32_t instruction) const;

    const PlacedBody& body_;
    std::map<Position, Copies> byOpening_;
};

}  // namespace pca
