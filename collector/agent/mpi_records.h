// What the MPI wrapper has the agent put in the ring.
//
// The wrapper composes a record and hands it over with the getpid of pca.h, which the agent answers
// without the kernel. So it enters the agent as any system call does, and is as safe from signals.
#pragma once

#include <array>
#include <cstdint>

#include "collector/agent/trace_records.h"

namespace pca::agent {

// After PCA_RESUME. The record's address comes next, and for a call that of its MpiCaller. The
// result is the address of the thread's MpiState, if there is an agent to hear.
inline constexpr long relayMpiRecord = 4;

// The code that called MPI, as it will be when the call has returned.
struct MpiCaller {
    std::uint64_t pc;
    std::uint64_t sp;
    std::uint64_t bp;
    std::uint64_t bx;
};

// For a thread that never comes back from a call.
struct MpiState {
    Ticks start;  // 0 outside MPI
    std::uint64_t pc;
    std::uint16_t function;
};

inline constexpr std::uint32_t outsideWorld = 0xffffffff;  // in place of a rank

// One thing that a call did. The datafile's MessageEnds and Collectives explain the fields.
struct MpiStep {
    enum class Kind : std::uint8_t {
        send,
        sendDone,
        receive,
        allOnAll,
        allOnRoot,
        rootOnAll,
        otherCollective,
    };

    std::uint64_t communicator;
    std::uint64_t order;  // or a collective's ordinal
    std::uint64_t bytes;
    Ticks posted;
    std::uint32_t peer;  // or a collective's root
    std::uint32_t tag;
    Kind kind;
};

// Steps follow it, and then frames. Those that do not fit come before it, in records of the kind
// mpiSteps.
struct MpiCallRecord {
    static constexpr std::uint8_t mostSteps = 4;

    RecordHeader header;
    Ticks start;
    Ticks end;
    std::uint64_t bytesSent;
    std::uint64_t bytesReceived;
    StackTag stack;
    std::uint16_t function;
    std::uint8_t steps;
    Flag foundNothing;
};

constexpr std::uint32_t wordsBeforeFrames(const MpiCallRecord& record) {
    return wordsOf<MpiCallRecord> + record.steps * wordsOf<MpiStep>;
}
inline constexpr std::uint32_t mostMpiWords =
    wordsOf<MpiCallRecord> + MpiCallRecord::mostSteps * wordsOf<MpiStep>;
static_assert(mostMpiWords + mostFrames <= largestRecordWords);

using MpiText = std::array<char, 128>;

// Before the thread's first call of it.
struct MpiFunctionRecord {
    RecordHeader header;
    std::uint64_t function;
    MpiText name;
};

struct MpiCommunicatorRecord {
    RecordHeader header;
    std::uint64_t key;
    std::uint64_t size;
    MpiText name;
};

struct MpiRankRecord {
    RecordHeader header;
    std::uint32_t rank;
    std::uint32_t size;
};

// A wrapper that a site built with an earlier version of PCA must keep working.
static_assert(static_cast<int>(RecordKind::mpiCall) == 14 &&
              static_cast<int>(RecordKind::mpiRank) == 18);
static_assert(sizeof(MpiStep) == 48 && sizeof(MpiCallRecord) == 48 && sizeof(MpiState) == 24 &&
              sizeof(MpiFunctionRecord) == 144 && sizeof(MpiCommunicatorRecord) == 152);

}  // namespace pca::agent
