// Reads an image's .eh_frame where it lies in memory. The agent uses this on the running program,
// and the supervisor on the file, so it needs no library and checks every read against a range.
#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include "collector/agent/range.h"

namespace pca::agent {

// As in .eh_frame_hdr: both count from the index's base, and entries are sorted by code.
struct FrameIndexEntry {
    std::int32_t code;
    std::int32_t description;
};

struct FrameTables {
    Range memory;  // holds all descriptions
    std::span<const FrameIndexEntry> index;
    std::uint64_t indexBase = 0;
};

// Past its end it reads zeros and has failed.
class ByteCursor {
public:
    explicit ByteCursor(Range bytes) : rest_(bytes) {}

    std::uint64_t position() const { return rest_.start; }
    Range rest() const { return rest_; }
    bool atEnd() const { return rest_.start >= rest_.end; }
    bool failed() const { return failed_; }

    Range take(std::uint64_t size);
    template <class Number>
    Number read() {
        const Range bytes = take(sizeof(Number));
        return failed_ ? 0 : load<Number>(bytes.start);
    }
    std::uint64_t readUnsigned();  // LEB128
    std::int64_t readSigned();
    std::uint64_t readEncoded(std::uint8_t encoding);  // DW_EH_PE_*

private:
    Range rest_;
    bool failed_ = false;
};

// An FDE together with its CIE.
struct FrameDescription {
    Range code;
    Range commonInstructions;
    Range instructions;
    std::uint64_t codeAlignment = 1;
    std::int64_t dataAlignment = -8;
    bool signalFrame = false;
    std::uint64_t handlerTable = 0;  // the LSDA, if it has one
    bool handlersRelative = false;   // or else that is the address as the file has it
};

// Empty if what lies at the address is a CIE, or is not understood.
std::optional<FrameDescription> readFrameDescription(Range memory, std::uint64_t address);

// How many of the index's entries begin at or before pc.
std::size_t entriesUpTo(const FrameTables& tables, std::uint64_t pc);

// The last description that begins at or before pc, which may also end before it.
std::optional<FrameDescription> precedingFrameDescription(const FrameTables& tables,
                                                          std::uint64_t pc);

}  // namespace pca::agent
