#include "collector/agent/frame_tables.h"

#include <dwarf.h>

#include <algorithm>

namespace pca::agent {

Range ByteCursor::take(std::uint64_t size) {
    if (failed_ || size > rest_.size()) {
        failed_ = true;
        rest_.start = rest_.end;
        return rest_;
    }
    rest_.start += size;
    return {rest_.start - size, rest_.start};
}

std::uint64_t ByteCursor::readUnsigned() {
    std::uint64_t value = 0;
    for (unsigned shift = 0;; shift += 7) {
        const auto byte = read<std::uint8_t>();
        if (shift < 64) value |= std::uint64_t{byte & 0x7fU} << shift;
        if (byte < 0x80) return value;
    }
}

std::int64_t ByteCursor::readSigned() {
    const std::uint64_t start = position();
    const std::uint64_t value = readUnsigned();
    const std::uint64_t bits = 7 * (position() - start);
    const unsigned spare = bits > 0 && bits < 64 ? 64 - bits : 0;
    return static_cast<std::int64_t>(value << spare) >> spare;
}

std::uint64_t ByteCursor::readEncoded(std::uint8_t encoding) {
    const std::uint64_t base = (encoding & 0x70) == DW_EH_PE_pcrel ? position() : 0;
    switch (encoding & 0x0f) {
        case DW_EH_PE_uleb128: return base + readUnsigned();
        case DW_EH_PE_sleb128: return base + readSigned();
        case DW_EH_PE_udata2: return base + read<std::uint16_t>();
        case DW_EH_PE_sdata2: return base + read<std::int16_t>();
        case DW_EH_PE_udata4: return base + read<std::uint32_t>();
        case DW_EH_PE_sdata4: return base + read<std::int32_t>();
        default: return base + read<std::uint64_t>();
    }
}

namespace {

// What follows the length of the CIE or FDE at the address.
ByteCursor entryAt(Range memory, std::uint64_t address) {
    if (!memory.contains(address)) return ByteCursor({});
    ByteCursor cursor({address, memory.end});
    const auto length = cursor.read<std::uint32_t>();
    return ByteCursor(cursor.take(length));
}

struct Augmentation {
    bool hasData = false;
    std::uint8_t addressEncoding = DW_EH_PE_absptr;
    std::uint8_t handlersEncoding = DW_EH_PE_omit;
};

std::optional<Augmentation> readCommonEntry(ByteCursor entry, FrameDescription& description) {
    if (entry.read<std::uint32_t>() != 0) return std::nullopt;
    entry.read<std::uint8_t>();  // the version
    ByteCursor letters = entry;
    while (entry.read<char>() != 0) continue;
    description.codeAlignment = entry.readUnsigned();
    description.dataAlignment = entry.readSigned();
    entry.readUnsigned();  // the return address's column

    Augmentation augmentation{.hasData = letters.read<char>() == 'z'};
    if (augmentation.hasData) {
        ByteCursor data(entry.take(entry.readUnsigned()));
        while (const char letter = letters.read<char>()) {
            if (letter == 'R') augmentation.addressEncoding = data.read<std::uint8_t>();
            if (letter == 'L') augmentation.handlersEncoding = data.read<std::uint8_t>();
            if (letter == 'P') data.readEncoded(data.read<std::uint8_t>());
            if (letter == 'S') description.signalFrame = true;
        }
    }
    description.commonInstructions = entry.rest();
    if (entry.failed()) return std::nullopt;
    return augmentation;
}

}  // namespace

std::optional<FrameDescription> readFrameDescription(Range memory, std::uint64_t address) {
    ByteCursor entry = entryAt(memory, address);
    const std::uint64_t here = entry.position();
    const auto toCommonEntry = entry.read<std::uint32_t>();
    if (toCommonEntry == 0) return std::nullopt;

    FrameDescription description;
    const auto augmentation = readCommonEntry(entryAt(memory, here - toCommonEntry), description);
    if (!augmentation) return std::nullopt;
    const std::uint64_t start = entry.readEncoded(augmentation->addressEncoding);
    description.code = {start, start + entry.readEncoded(augmentation->addressEncoding & 0x0f)};
    ByteCursor data(entry.take(augmentation->hasData ? entry.readUnsigned() : 0));
    const std::uint8_t encoding = augmentation->handlersEncoding;
    if (encoding != DW_EH_PE_omit && ByteCursor(data).readEncoded(encoding & 0x0f) != 0) {
        description.handlerTable = data.readEncoded(encoding);
        description.handlersRelative = (encoding & 0x70) == DW_EH_PE_pcrel;
    }
    description.instructions = entry.rest();
    if (entry.failed()) return std::nullopt;
    return description;
}

std::size_t entriesUpTo(const FrameTables& tables, std::uint64_t pc) {
    const auto offset = static_cast<std::int64_t>(pc - tables.indexBase);
    return std::partition_point(tables.index.begin(), tables.index.end(),
                                [&](FrameIndexEntry entry) { return entry.code <= offset; }) -
           tables.index.begin();
}

std::optional<FrameDescription> precedingFrameDescription(const FrameTables& tables,
                                                          std::uint64_t pc) {
    const std::size_t count = entriesUpTo(tables, pc);
    if (count == 0) return std::nullopt;
    return readFrameDescription(tables.memory,
                                tables.indexBase + tables.index[count - 1].description);
}

}  // namespace pca::agent
