#include "collector/patch/frame_index.h"

#include <dwarf.h>

#include <algorithm>
#include <limits>

namespace pca {

using agent::ByteCursor;
using agent::FrameIndexEntry;
using agent::Range;

FrameIndex::FrameIndex(const ElfFile& file) {
    if (!useLinkersIndex(file)) buildIndex(file);
}

bool FrameIndex::viewSegmentAt(const ElfFile& file, std::uint64_t address) {
    for (const Elf64_Phdr& segment : file.segments()) {
        if (segment.p_type != PT_LOAD || address - segment.p_vaddr >= segment.p_filesz) continue;
        const auto bytes = file.bytes(segment.p_offset, segment.p_filesz);
        const std::uint64_t start = agent::addressOf(bytes.data());
        tables_.memory = {start, start + bytes.size()};
        inMemory_ = start - segment.p_vaddr;
        tables_.indexBase = address + inMemory_;
        return !bytes.empty();
    }
    return false;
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

}  // namespace pca
