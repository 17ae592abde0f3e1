// The MPI calls and messages of some runs, each one singly.
//
// Charts of them can be by so many attributes that no sums made in advance would serve, so they
// stay as they are, and compact: all but a call's times is in a shape that it shares with others.
#pragma once

#include <algorithm>
#include <mutex>
#include <string>
#include <vector>

#include "analyzer/model/stack_tree.h"
#include "common/datafile/mpi_records.h"

namespace pca {

// What the first of MpiTrace::functions stand for.
enum StandInFunction : std::uint32_t {
    applicationFunction,
    unmeasuredFunction,  // before MPI_Init, after MPI_Finalize, and during a pause
    unreceivedFunction,
    unsentFunction,
    firstMpiFunction,
};

inline constexpr Nanoseconds endOfTime = Nanoseconds{1} << 62U;

struct Shape {
    Node stack = 0;              // of a call it ends in the function; a message has its send's
    std::uint32_t thread = 0;    // likewise; in Profile::threads
    std::uint32_t function = 0;  // likewise
    std::uint32_t count = 1;     // of the calls that a row stands for
    std::uint64_t bytesSent = 0;
    std::uint64_t bytesReceived = 0;
    Node blamed = 0;  // the balance point of `stack`

    // Of a message
    std::uint32_t sendRank = noRank;
    std::uint32_t receiveRank = noRank;
    std::uint32_t communicator = 0;
    std::uint32_t tag = 0;
    std::uint32_t receiveFunction = 0;
    std::uint32_t receiveThread = noIndex;

    bool isSent() const { return function != unsentFunction; }
    bool isReceived() const { return receiveFunction != unreceivedFunction; }
};

// Some calls or messages, column by column.
struct Strip {
    std::size_t run = 0;
    std::vector<Shape> shapes;
    std::vector<std::uint32_t> shape;
    std::vector<Nanoseconds> start;
    std::vector<Nanoseconds> duration;  // 0 for a message with one end
};

struct MessageStrip : Strip {
    std::vector<float> cost;  // nanoseconds in the calls at both ends
};

// The calls of one thread, in order, and what it did between them.
struct Lane : Strip {
    static constexpr std::uint32_t unmeasuredShape = 0;
    // All time outside calls, from the previous one's end to this one's, has this shape.
    struct Placement {
        Nanoseconds end = 0;
        std::uint32_t shape = 0;
        std::uint32_t samples = 0;

        bool isMeasured() const { return shape != unmeasuredShape; }
    };

    std::uint32_t thread = 0;
    std::vector<Nanoseconds> wait;      // the first part of the call
    std::vector<std::uint32_t> cause;   // the thread that it waited for
    std::vector<Placement> placements;  // the last ends at endOfTime

    // Shortcuts, which finishing the trace adds.
    static constexpr std::size_t rowsToCheckpoint = 256;
    std::vector<Nanoseconds> checkpoints;  // where the stretch of each so many rows ends
    std::vector<Nanoseconds> timeOfShape;
};

// A call, a message, or as much of the gap between two calls as has one shape.
struct Stretch {
    std::uint32_t shape = 0;
    const Lane::Placement* placement = nullptr;  // of a gap
    Nanoseconds from = 0;
    Nanoseconds to = 0;
    Nanoseconds start = 0;  // these two are of the whole gap
    Nanoseconds duration = 0;
    Nanoseconds wait = 0;
    bool isLast = true;  // of its gap
};

inline Stretch stretchOf(const Strip& messages, std::size_t row) {
    const Nanoseconds start = messages.start[row];
    const Nanoseconds duration = messages.duration[row];
    return {messages.shape[row], nullptr, start, start + duration, start, duration};
}

// They cover all time, once. A row for many polls lasts as long as they did together, so it can
// overlap the next; that one then follows a little late. Given `from` and `until`, it leaves out
// most of those that lie outside.
template <class Visit>
void forEachStretch(const Lane& lane, Visit&& visit, Nanoseconds from = 0,
                    Nanoseconds until = endOfTime) {
    const Lane::Placement* placement = lane.placements.data();
    const std::size_t passed =
        std::ranges::lower_bound(lane.checkpoints, from) - lane.checkpoints.begin();
    Nanoseconds now = passed == 0 ? 0 : lane.checkpoints[passed - 1];
    for (std::size_t row = passed * Lane::rowsToCheckpoint; now <= until; ++row) {
        const bool isAtEnd = row == lane.start.size();
        const Nanoseconds next = isAtEnd ? endOfTime : lane.start[row];
        for (Nanoseconds gapStart = now, gapEnd = now; now < next;) {
            while (placement->end <= now) ++placement;
            if (now == gapEnd) {
                const Lane::Placement* last = placement;
                while (last->end < next && last->isMeasured() && last[1].isMeasured()) ++last;
                gapStart = now;
                gapEnd = std::min(next, last->end);
            }
            const Nanoseconds to = std::min(next, placement->end);
            visit(Stretch{placement->shape, placement, now, to, gapStart, gapEnd - gapStart, 0,
                          to == gapEnd});
            now = to;
        }
        if (isAtEnd) return;
        const Nanoseconds duration = lane.duration[row];
        visit(
            Stretch{lane.shape[row], nullptr, now, now + duration, next, duration, lane.wait[row]});
        now += duration;
    }
}

// When other threads began and ceased to wait for one. Both ascend.
struct Waiters {
    std::vector<Nanoseconds> begins;
    std::vector<Nanoseconds> ends;
};

struct MpiTotals {
    double time = 0;  // all in nanoseconds
    double inMpi = 0;
    double idle = 0;
    std::uint64_t unreceived = 0;
    std::uint64_t unsent = 0;
};

struct MpiTrace {
    std::vector<std::string> functions;
    std::vector<CommunicatorInfo> communicators;  // each with a name
    std::vector<Lane> lanes;
    std::vector<MessageStrip> messages;
    std::vector<MpiTotals> totals;  // by run

    // By thread. They take long to sort, so that is done when they are first needed.
    const std::vector<Waiters>& waiters() const;

private:
    mutable std::once_flag hasWaiters_;
    mutable std::vector<Waiters> waiters_;
};

}  // namespace pca
