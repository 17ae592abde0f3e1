// Finds the routine of one unit that holds an address.
//
// Most of a unit is the insides of types and routines, and few routines are defined there. So those
// are searched only after an address has been missed.
#pragma once

#include <cstdint>
#include <optional>

#include "common/image/die.h"
#include "common/image/range_map.h"

namespace pca {

class RoutineIndex {
public:
    RoutineIndex(const Die& unit, AddressRange code);

    std::optional<Die> find(std::uint64_t address);

    std::size_t footprint() const { return routines_.footprint(); }

private:
    void build();
    void addChildren(const Die& parent, int depth);

    Die unit_;
    AddressRange code_;
    bool thorough_ = false;
    RangeMap<Die> routines_;
};

}  // namespace pca
