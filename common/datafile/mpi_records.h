// The records of `mpi` and `messages`. See records.h for the rules that all records follow.
//
// Each rank tells only of its own side. Messages are matched when they are read, so the program
// carries no traffic of PCA's. All ranks' times are on one clock.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "common/datafile/system_records.h"

namespace pca {

// How the file name of PCA's own wrapper begins. A sample with a frame in it was taken inside MPI.
inline constexpr std::string_view mpiWrapperName = "libpca-mpi";

// One launch of some ranks. A run has several if it is of a test suite, say.
enum class WorldKey : std::uint64_t {};
// The same on all its members, and in no other world.
enum class CommunicatorKey : std::uint64_t {};

struct RankInfo {
    std::uint32_t process = 0;
    WorldKey world{};
    std::uint32_t rank = 0;  // in MPI_COMM_WORLD
    std::uint32_t size = 0;  // of that

    bool operator==(const RankInfo&) const = default;
};

// Runs of any query have these. A rank's child processes have its rank, and a launcher has none. A
// later entry replaces an earlier one for the same process.
struct Ranks {
    std::vector<RankInfo> ranks;

    bool operator==(const Ranks&) const = default;
};

struct CommunicatorInfo {
    CommunicatorKey key{};
    std::string name;  // MPI's or the program's; empty if it has none
    std::uint32_t size = 0;

    bool operator==(const CommunicatorInfo&) const = default;
};

// Each member may tell of one. The last name that is not empty stands.
struct Communicators {
    std::vector<CommunicatorInfo> communicators;

    bool operator==(const Communicators&) const = default;
};

inline constexpr std::uint32_t noRank = 0xffffffff;  // also for a process of another world

enum class MessageEnd : std::uint8_t {
    send,      // at the call that begins it
    sendDone,  // at a later call that completes it; it has the send's `order`
    receive,   // at the call that completes it
};
inline constexpr MessageEnd lastMessageEnd = MessageEnd::receive;

// Messages do not overtake: among those with the same communicator, sender, receiver and tag, the
// n-th send by `order` is the n-th receive by `order`. None has MPI_PROC_NULL or a wildcard in it.
struct MessageEnds {
    std::vector<std::uint32_t> call;  // its row in MpiCalls; never descending
    std::vector<MessageEnd> end;
    std::vector<std::uint32_t> communicator;  // in MpiCalls::communicators
    std::vector<std::uint32_t> peer;          // its rank in MPI_COMM_WORLD, or noRank
    std::vector<std::uint32_t> tag;
    std::vector<std::uint64_t> bytes;
    std::vector<std::uint64_t> order;  // in which its process posted sends and receives
    std::vector<Nanoseconds> lead;     // from the start of the call that posted it to this one's

    bool operator==(const MessageEnds&) const = default;
};

// Whom a member of a collective has to wait for.
enum class Dependence : std::uint8_t {
    allOnAll,
    allOnRoot,  // as in a broadcast
    rootOnAll,  // as in a reduction
    other,      // on some, as in a scan or among neighbours
};
inline constexpr Dependence lastDependence = Dependence::other;

// Each is at the call that completes it.
struct Collectives {
    std::vector<std::uint32_t> call;  // never descending
    std::vector<std::uint32_t> communicator;
    std::vector<std::uint64_t> ordinal;  // among the communicator's; the same on all members
    std::vector<Dependence> dependence;
    std::vector<std::uint32_t> root;  // its rank in MPI_COMM_WORLD, or noRank
    std::vector<Nanoseconds> lead;    // 0 for a blocking one

    bool operator==(const Collectives&) const = default;
};

// A thread's calls do not nest. Its rows are in no particular order.
struct MpiCalls {
    std::vector<std::string> functions;  // as C has them: "MPI_Send"
    std::vector<CommunicatorKey> communicators;

    std::vector<std::uint32_t> thread;
    std::vector<Nanoseconds> start;
    std::vector<Nanoseconds> duration;  // of all that the row stands for
    // Usually 1. Tests and probes that found nothing share a row with those from the same place in
    // the same millisecond. 0 is a call during a pause, which is there only for matching.
    std::vector<std::uint32_t> calls;
    std::vector<StackId> stack;  // of the code that called; it has no frame for the function
    std::vector<std::uint32_t> function;
    // Of its messages, and a collective's buffers. A receive's count when it is complete.
    std::vector<std::uint64_t> bytesSent;
    std::vector<std::uint64_t> bytesReceived;

    MessageEnds messages;
    Collectives collectives;

    bool operator==(const MpiCalls&) const = default;
};

// When nothing was collected, so that such time does not pass for time outside MPI.
struct Pause {
    std::uint32_t rank = noRank;  // noRank for all
    Microseconds start = 0;
    Microseconds end = 0;

    bool operator==(const Pause&) const = default;
};

struct Pauses {
    std::vector<Pause> pauses;

    bool operator==(const Pauses&) const = default;
};

}  // namespace pca
