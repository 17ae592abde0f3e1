#include "common/image/routine_index.h"

#include <dwarf.h>

namespace pca {

RoutineIndex::RoutineIndex(const Die& unit, AddressRange code) : unit_(unit), code_(code) {
    build();
}

void RoutineIndex::build() {
    routines_ = {};
    addChildren(unit_, 0);
    routines_.sort();
}

void RoutineIndex::addChildren(const Die& parent, int depth) {
    if (depth > deepestNesting) return;
    parent.forEachChild([&](const Die& child) {
        const int tag = child.tag();
        if (tag == DW_TAG_subprogram && (child.has(DW_AT_low_pc) || child.has(DW_AT_ranges))) {
            child.forEachRange([&](AddressRange range) {
                if (code_.holds(range.start)) routines_.add(range, child);
            });
        }
        if (thorough_ || tag == DW_TAG_namespace || tag == DW_TAG_module) {
            addChildren(child, depth + 1);
        }
    });
}

std::optional<Die> RoutineIndex::find(std::uint64_t address) {
    const Die* routine = routines_.find(address);
    if (routine == nullptr && !thorough_) {
        thorough_ = true;
        build();
        routine = routines_.find(address);
    }
    if (routine == nullptr) return std::nullopt;
    return *routine;
}

}  // namespace pca
