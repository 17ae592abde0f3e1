#include "common/image/routine_index.h"

#include <dwarf.h>

#include <algorithm>

namespace pca {

RoutineIndex::RoutineIndex(const Die& unit, DwarfFile& file) : unit_(unit), file_(&file) {
    unit.forEachRange([&](AddressRange range) {
        if (range.start == 0) endOfDropped_ = std::max(endOfDropped_, range.end);
    });
    build();
}

void RoutineIndex::build() {
    routines_ = {};
    doubtful_ = {};
    addChildren(unit_, 0);
    routines_.sort();
    doubtful_.sort();
}

void RoutineIndex::addChildren(const Die& parent, int depth) {
    if (depth > deepestNesting) return;
    parent.forEachChild([&](const Die& child) {
        const int tag = child.tag();
        if (tag == DW_TAG_subprogram && (child.has(DW_AT_low_pc) || child.has(DW_AT_ranges))) {
            child.forEachRange([&](AddressRange range) {
                if (!file_->code().holds(range.start)) return;
                const bool isSure = range.start >= endOfDropped_ || file_->hasSymbolFor(range);
                (isSure ? routines_ : doubtful_).add(range, child);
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
    if (routine == nullptr) routine = doubtful_.find(address);
    if (routine == nullptr) return std::nullopt;
    return *routine;
}

std::vector<Die> RoutineIndex::all() {
    thorough_ = true;
    build();
    return routines_.values();
}

}  // namespace pca
