#include "common/image/dwarf_frames.h"

#include <dwarf.h>

namespace pca {
namespace {

// gcc splits a routine and may inline the parts into each other. The source has no such call, and
// gcc places it at the routine's own name.
bool isPartOfCaller(const Die& instance, const Die& caller) {
    const Die definition = instance.last(DW_AT_abstract_origin);
    if (definition.identity() != caller.last(DW_AT_abstract_origin).identity()) return false;
    const auto declared = [&](unsigned attribute) {
        return definition.holderOf(attribute).number(attribute);
    };
    return !instance.has(DW_AT_call_line) ||
           (instance.number(DW_AT_call_line) == declared(DW_AT_decl_line) &&
            instance.number(DW_AT_call_column) == declared(DW_AT_decl_column));
}

}  // namespace

DwarfFrames::DwarfFrames(const ElfFile& file, LineTable::Rows rows)
    : file_(file), routines_(file_), rows_(rows) {}

DwarfFrames::Unit* DwarfFrames::unitAt(FileAddress address) {
    const std::optional<Die> root = file_.unitAt(number(address));
    if (!root) return nullptr;
    auto known = units_.find(root->identity());
    if (known == units_.end()) {
        Unit unit{RoutineIndex(*root, file_), file_.lineHeader(*root), std::nullopt};
        if (unit.header != nullptr) unit.lines.emplace(unit.header->program(), file_.code(), rows_);
        known = units_.emplace(root->identity(), std::move(unit)).first;
    }
    return &known->second;
}

SourceFrame DwarfFrames::Unit::placeOf(std::uint64_t address) const {
    const LineRow* const row = lines ? lines->find(address) : nullptr;
    return row == nullptr ? SourceFrame{}
                          : SourceFrame{nullptr, header->path(row->file), row->line};
}

// Ada's task bodies, OpenMP's regions and Go's routines have no declared line, and open where their
// code begins. One that is also inlined must do without, since its other instances cannot know.
void DwarfFrames::placeIfUndeclared(const Die& routine, const Unit& unit) {
    if (routine.has(DW_AT_abstract_origin)) return;
    SourceRoutine& described = routines_.describe(routine);
    routine.forEachRange([&](AddressRange range) {
        if (described.name.line != 0) return;
        const SourceFrame opening = unit.placeOf(range.start);
        if (opening.line == 0) return;
        described.path = opening.path;
        described.name.line = opening.line;
    });
}

std::vector<SourceFrames> DwarfFrames::find(std::span<const FileAddress> addresses) {
    std::vector<SourceFrames> frames(addresses.size());
    for (std::size_t first = 0, end = 0; first < addresses.size(); first = end) {
        end = first + 1;
        Unit* const unit = unitAt(addresses[first]);
        if (unit == nullptr) continue;
        const std::optional<Die> routine = unit->routines.find(number(addresses[first]));
        if (!routine) {
            const SourceFrame place = unit->placeOf(number(addresses[first]));
            if (place.path != nullptr) frames[first] = {place};
            continue;
        }
        placeIfUndeclared(*routine, *unit);
        AddressRange piece;
        routine->forEachRange([&](AddressRange range) {
            if (range.holds(number(addresses[first]))) piece = range;
        });
        while (end < addresses.size() && piece.holds(number(addresses[end]))) ++end;

        const std::vector<InlineChain> chains =
            findInlineChains(*routine, addresses.subspan(first, end - first), file_.code());
        for (std::size_t i = first; i < end; ++i) {
            frames[i] = framesOf(chains[i - first], unit->placeOf(number(addresses[i])));
        }
    }
    return frames;
}

SourceFrames DwarfFrames::framesOf(const InlineChain& chain, SourceFrame innermost) {
    SourceFrames frames;
    SourceFrame frame = innermost;
    for (std::size_t i = chain.size(); i-- > 0;) {
        const Die& instance = chain[i];
        if (i > 0 && isPartOfCaller(instance, chain[i - 1])) continue;
        frame.routine = &routines_.describe(instance);
        frames.push_back(frame);
        frame.path = file_.path(instance, DW_AT_call_file);
        frame.line = instance.number(DW_AT_call_line).value_or(0);
    }
    return frames;
}

SourceBody DwarfFrames::bodyAt(FileAddress entry) {
    Unit* const unit = unitAt(entry);
    if (unit == nullptr) return {};
    SourceBody body{{}, unit->lines ? &*unit->lines : nullptr, unit->header};
    if (const std::optional<Die> routine = unit->routines.find(number(entry))) {
        placeIfUndeclared(*routine, *unit);
        body.producer = routine->root().value_or(*routine).text(DW_AT_producer);
        body.instances.emplace_back().routine = &routines_.describe(*routine);
        addInstances(body, *routine, *routine, 0, 0);
    }
    return body;
}

void DwarfFrames::addInstances(SourceBody& body, const Die& parent, const Die& caller,
                               std::uint32_t callerIndex, int depth) {
    if (depth > deepestNesting) return;
    parent.forEachChild([&](const Die& child) {
        const int tag = child.tag();
        if (tag == DW_TAG_lexical_block) addInstances(body, child, caller, callerIndex, depth + 1);
        if (tag != DW_TAG_inlined_subroutine) return;
        const SourceRoutine& routine = routines_.describe(child);
        if (routine.name.name.empty() || isPartOfCaller(child, caller)) {
            return addInstances(body, child, child, callerIndex, depth + 1);
        }
        SourceInstance instance{
            &routine,
            callerIndex,
            file_.path(child, DW_AT_call_file),
            static_cast<std::uint32_t>(child.number(DW_AT_call_line).value_or(0)),
            child.address(DW_AT_entry_pc).value_or(0),
            {}};
        child.forEachRange([&](AddressRange range) { instance.ranges.push_back(range); });
        body.instances.push_back(std::move(instance));
        addInstances(body, child, child, body.instances.size() - 1, depth + 1);
    });
}

const void* DwarfFrames::unitIdentity(FileAddress address) const {
    const std::optional<Die> root = file_.skeletonAt(number(address));
    return root ? root->identity() : nullptr;
}

void DwarfFrames::forgetUnits() {
    units_.clear();
    releasePages();
}

std::size_t DwarfFrames::footprint() const {
    std::size_t total = file_.footprint() + routines_.footprint();
    for (const auto& [identity, unit] : units_) {
        total += unit.routines.footprint() + (unit.lines ? unit.lines->footprint() : 0);
    }
    return total;
}

}  // namespace pca
