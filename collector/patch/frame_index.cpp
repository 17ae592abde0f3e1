#include "collector/patch/frame_index.h"

#include <dwarf.h>

#include <algorithm>
#include <limits>

#include "collector/patch/instructions.h"

namespace pca {

using agent::ByteCursor;
using agent::FrameIndexEntry;
using agent::Range;

FrameIndex::FrameIndex(const ElfFile& file) {
    if (!useLinkersIndex(file)) buildIndex(file);
}

bool FrameIndex::viewSegmentAt(const ElfFile& file, std::uint64_t address) {
    const Code segment = segmentAt(file, address);
    inMemory_ = agent::addressOf(segment.bytes.data()) - segment.address;
    tables_.memory = segment.range().shifted(inMemory_);
    tables_.indexBase = address + inMemory_;
    return !segment.bytes.empty();
}

bool FrameIndex::useLinkersIndex(const ElfFile& file) {
    const auto header = std::ranges::find(file.segments(), PT_GNU_EH_FRAME, &Elf64_Phdr::p_type);
    if (header == file.segments().end() || !viewSegmentAt(file, header->p_vaddr)) return false;

    ByteCursor cursor({tables_.indexBase, tables_.memory.end});
    const auto version = cursor.read<std::uint8_t>();
    const auto framesEncoding = cursor.read<std::uint8_t>();
    const auto countEncoding = cursor.read<std::uint8_t>();
    const auto entryEncoding = cursor.read<std::uint8_t>();
    if (version != 1 || entryEncoding != (DW_EH_PE_datarel | DW_EH_PE_sdata4)) return false;
    const std::uint64_t frames = cursor.readEncoded(framesEncoding);
    const auto count = static_cast<std::uint32_t>(cursor.readEncoded(countEncoding));
    const Range entries = cursor.take(count * sizeof(FrameIndexEntry));
    if (cursor.failed() || !tables_.memory.contains(frames)) return false;

    tables_.index = {agent::at<const FrameIndexEntry>(entries.start), count};
    address_ = entries.start - inMemory_;
    return true;
}

void FrameIndex::buildIndex(const ElfFile& file) {
    const auto section = file.section(".eh_frame");
    if (!section || !viewSegmentAt(file, section->sh_addr)) return;

    const std::uint64_t base = tables_.indexBase;
    ByteCursor cursor({base, base + std::min(section->sh_size, tables_.memory.end - base)});
    while (!cursor.atEnd()) {
        const std::uint64_t entry = cursor.position();
        cursor.take(cursor.read<std::uint32_t>());
        const auto description = agent::readFrameDescription(tables_.memory, entry);
        if (!description || description->code.size() == 0) continue;
        built_.push_back({static_cast<std::int32_t>(description->code.start - base),
                          static_cast<std::int32_t>(entry - base)});
    }
    std::ranges::sort(built_, {}, &FrameIndexEntry::code);
    tables_.index = built_;
}

FrameIndex::Surroundings FrameIndex::around(std::uint64_t address) const {
    Surroundings found{.routine = {}, .nextStart = std::numeric_limits<std::uint64_t>::max()};
    const std::size_t next = agent::entriesUpTo(tables_, address + inMemory_);
    if (next < tables_.index.size()) found.nextStart = base() + tables_.index[next].code;
    if (const auto description = agent::precedingFrameDescription(tables_, address + inMemory_)) {
        // The index has the start, whichever way the description encodes it.
        const std::uint64_t start = base() + tables_.index[next - 1].code;
        // A signal trampoline's begins a byte early, for unwinders that look before a return
        // address.
        found.routine = {start + (description->signalFrame ? 1 : 0),
                         start + description->code.size()};
    }
    return found;
}

// The table is the one that C++'s personality routine reads; Ada, Rust and C use the same.
std::vector<std::uint64_t> FrameIndex::landingPads(const ElfFile& file,
                                                   std::uint64_t routine) const {
    const auto description = agent::precedingFrameDescription(tables_, routine + inMemory_);
    if (!description || !description->code.contains(routine + inMemory_) ||
        description->handlerTable == 0) {
        return {};
    }
    const std::uint64_t address =
        description->handlerTable - (description->handlersRelative ? inMemory_ : 0);
    const auto bytes = segmentAt(file, address).within({address, UINT64_MAX}).bytes;
    ByteCursor table(
        {agent::addressOf(bytes.data()), agent::addressOf(bytes.data()) + bytes.size()});
    std::uint64_t base = description->code.start - inMemory_;
    if (const auto encoding = table.read<std::uint8_t>(); encoding != DW_EH_PE_omit) {
        const bool relative = (encoding & 0x70) == DW_EH_PE_pcrel;
        base =
            table.readEncoded(encoding) + (relative ? address - agent::addressOf(bytes.data()) : 0);
    }
    if (table.read<std::uint8_t>() != DW_EH_PE_omit) table.readUnsigned();  // to the types
    const auto encoding = table.read<std::uint8_t>();

    std::vector<std::uint64_t> pads;
    for (ByteCursor calls(table.take(table.readUnsigned())); !calls.atEnd(); calls.readUnsigned()) {
        calls.readEncoded(encoding);  // where the calls begin, and how far they reach
        calls.readEncoded(encoding);
        if (const std::uint64_t pad = calls.readEncoded(encoding)) pads.push_back(base + pad);
    }
    return pads;
}

}  // namespace pca
