// What a thread writes to its ring. Times are nanoseconds; `time` is the monotonic clock's.
#pragma once

#include <array>
#include <cstdint>

namespace pca::agent {

enum class RecordKind : std::uint32_t {
    call,
    sample,
    spawning,
    spawned,
    reaped,
    execFailed,
    noTimer,
    notRewritten,
    broken,
    retreated,
    ended,
    // In trace_records.h, as a call is
    file,
    mapping,
    fault,
    // In mpi_records.h
    mpiCall,
    mpiSteps,
    mpiFunction,
    mpiCommunicator,
    mpiRank,
    // New kinds go here, since those above are built into sites' MPI wrappers.
    notPatched,
};

using Flag = std::uint8_t;  // not bool, since a wild program may leave any value in it

struct RecordHeader {
    RecordKind kind;
    std::uint32_t words;  // of the whole record
};

// Running totals, which wrap.
struct Tally {
    std::uint32_t minorFaults;
    std::uint32_t majorFaults;
    std::uint32_t voluntarySwitches;
    std::uint32_t preemptions;

    bool operator==(const Tally&) const = default;
    Tally operator-(const Tally& less) const {
        return {minorFaults - less.minorFaults, majorFaults - less.majorFaults,
                voluntarySwitches - less.voluntarySwitches, preemptions - less.preemptions};
    }
    Tally& operator+=(const Tally& more) { return *this = *this - (Tally{} - more); }
};

struct Usage {
    std::uint64_t time;
    std::uint64_t cpu;
    std::uint64_t system;  // the part of cpu that was spent in the kernel
    std::uint64_t voluntarySwitches;
    Tally tally;  // the program's own
};

inline constexpr std::uint32_t mostFrames = 4096;
inline constexpr std::uint64_t omittedFrames = ~std::uint64_t{0};  // in place of an address
inline constexpr std::uint16_t noService = 0xffff;

// The frames' addresses follow it, innermost first.
struct SampleRecord {
    RecordHeader header;
    Usage usage;
    std::uint16_t service;
    Flag inKernel;
    Flag inFault;
    Flag whole;
};

// Written before the clone, so that the supervisor knows of the slot before the child uses it.
struct SpawningRecord {
    RecordHeader header;
    std::uint64_t time;
    std::uint64_t threadPointer;
    // As pthread_create was given them; 0 if they are not known.
    std::uint64_t routine;
    std::uint64_t argument;
    std::uint32_t slot;
    Flag newProcess;
    Flag sharesMemory;
};

// Written after it, since the child may be killed before it has run.
struct SpawnedRecord {
    RecordHeader header;
    std::int64_t tid;  // negative if the clone failed
};

// The kernel's last word on a child and those that it reaped in turn. It may come twice in a row.
struct ReapedRecord {
    RecordHeader header;
    std::int64_t pid;
    std::uint64_t cpu;
    std::uint64_t system;
};

// For the kinds that have nothing more to say.
struct BareRecord {
    RecordHeader header;
};

// A signal took the thread out of a codepath that was counted (+1), or it came back in (-1).
struct BrokenRecord {
    RecordHeader header;
    std::uint64_t pc;
    std::int64_t change;
};

enum class RetreatCause : std::uint64_t { callFilter, takesGs, shadowStack, noMemory, noTicks };

struct RetreatedRecord {
    RecordHeader header;
    RetreatCause cause;
};

// The kernel's struct sched_attr.
struct Scheduling {
    std::uint32_t size;
    std::uint32_t policy;
    std::uint64_t flags;
    std::int32_t nice;
    std::uint32_t priority;
    std::array<std::uint64_t, 3> deadline;
};

// The thread's last use of its slot.
struct EndedRecord {
    RecordHeader header;
    Usage usage;
    Scheduling scheduling;
    std::array<char, 16> name;
};

template <class Record>
inline constexpr std::uint32_t wordsOf = sizeof(Record) / sizeof(std::uint64_t);
inline constexpr std::uint32_t largestRecordWords = 32 + mostFrames;

}  // namespace pca::agent
