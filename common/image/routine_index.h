// Finds the routine of one unit that holds an address.
//
// Most of a unit is the insides of types and routines, and few routines are defined there. So those
// are searched only after an address has been missed.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "common/image/die.h"
#include "common/image/dwarf_file.h"
#include "common/image/range_map.h"

namespace pca {

class RoutineIndex {
public:
    RoutineIndex(const Die& unit, DwarfFile& file);

    std::optional<Die> find(std::uint64_t address);
    std::vector<Die> all();  // one with several ranges comes once for each

    std::size_t footprint() const { return routines_.footprint() + doubtful_.footprint(); }

private:
    void build();
    void addChildren(const Die& parent, int depth);

    Die unit_;
    DwarfFile* file_;
    // gold moves a section that it drops to address 0 as a whole, so that its later routines lie
    // over live ones. Up to here, those that no symbol bears out are only a last resort.
    std::uint64_t endOfDropped_ = 0;
    bool thorough_ = false;
    RangeMap<Die> routines_;
    RangeMap<Die> doubtful_;
};

}  // namespace pca
