// The records of single system calls and page faults, and of the files and mappings that they name.
// Their times are readings of the time stamp counter, which cost no system call.
#pragma once

#include <array>
#include <cstdint>

#include "collector/agent/records.h"

namespace pca::agent {

using Ticks = std::uint64_t;

// Both ends remember a thread's latest stacks and descriptors, in tables of these sizes.
inline constexpr std::uint32_t stacksRecalled = 512;
inline constexpr std::uint32_t descriptorsRecalled = 1024;

// Frames end the record, innermost first. Without any, the stack is the last that had this index.
struct StackTag {
    std::uint16_t index;
    Flag whole;
};

// The kernel's own ERESTARTSYS, and a value below all of its errors.
inline constexpr std::int64_t restartedResult = -512;
inline constexpr std::int64_t unfinishedResult = -4096;

// Its transfers follow it, then its Tallies if it has them, then its frames.
struct CallRecord {
    RecordHeader header;
    Ticks start;
    Ticks end;
    std::int64_t result;
    StackTag stack;
    std::uint16_t service;
    std::uint8_t transfers;
    Flag tallied;
};

inline constexpr std::uint32_t mostTransfers = 2;
inline constexpr std::uint64_t noOffset = ~std::uint64_t{0};

struct Transfer {
    std::uint16_t place;  // of its descriptor in the thread's table
    Flag writes;
    Flag seekable;
    std::uint32_t blocks;
    std::uint64_t bytes;
    std::uint64_t offset;
};

struct Tallies {
    Tally before;
    Tally after;
};

constexpr std::uint32_t wordsBeforeFrames(const CallRecord& record) {
    return wordsOf<CallRecord> + record.transfers * wordsOf<Transfer> +
           (record.tallied != 0 ? wordsOf<Tallies> : 0);
}
static_assert(wordsBeforeFrames({{}, 0, 0, 0, {}, 0, mostTransfers, 1}) + mostFrames <=
              largestRecordWords);

// What a descriptor stands for from here on. Two SocketNames follow for a socket, its own first,
// and a path ending in a zero for anything else.
struct FileRecord {
    RecordHeader header;
    std::uint64_t device;
    std::uint64_t inode;
    std::uint64_t incarnation;  // tells apart files that had the same inode in turn; may be 0
    std::int32_t descriptor;
    std::uint32_t mode;  // 0 if it is not open
    std::int32_t socketType;
    std::uint16_t place;  // in the thread's table
    Flag unlinked;
};

struct SocketName {
    std::uint64_t length;  // 0 if there is none
    std::array<char, 128> bytes;
};

enum class MappingKind : std::uint32_t { heap, stack, shared, file, moved };

struct MappingRecord {
    RecordHeader header;
    Ticks time;
    std::uint64_t address;
    std::uint64_t length;
    std::uint64_t
        source;  // the place of a file's descriptor, or the address that it was moved from
    MappingKind kind;
};

struct FaultRecord {
    RecordHeader header;
    Ticks time;
    std::uint64_t address;
    StackTag stack;
    Flag major;
};

// The data that the supervisor's perf events give their signals.
enum class FaultSignal : std::uint64_t { minor = 0x50434146'00000000, major };

inline Ticks readTicks() {
    return __builtin_ia32_rdtsc();
}

}  // namespace pca::agent
