// The records of one run's MPI calls, on their way into a trace.
#pragma once

#include <vector>

#include "analyzer/model/mpi/trace.h"
#include "common/mpi/matching.h"

namespace pca {

// Most MPIs move a message only while its receiver is in some call, so a send may be held until
// then, even if its receive was posted long before, or is posted only afterwards.
struct SlowSend {
    Nanoseconds start = 0;     // of the call that completed it
    std::uint32_t sender = 0;  // both are threads
    std::uint32_t receiver = 0;
};

// What is known of one record's calls besides their times.
struct CallNotes {
    std::vector<Shape> shapes;
    std::vector<std::uint32_t> shape;  // these three by call
    std::vector<Nanoseconds> waitsUntil{};
    std::vector<std::uint32_t> cause{};
    std::vector<SlowSend> slowSends{};

    const Shape& shapeOf(std::uint32_t call) const { return shapes[shape[call]]; }
};

struct DecodedCalls {
    std::size_t run = 0;
    std::vector<MpiCalls> records;  // of whose calls only `start` and `duration` are left
    std::vector<CallNotes> notes;   // by record
    std::vector<std::vector<RowOfRecord>> partners{};
};

// Fills in until when each call waited, and for whom: a late sender, a late receiver, or the last
// into a collective.
void findWaits(DecodedCalls& calls, const MpiTrace& trace,
               const std::vector<std::uint32_t>& rankOfThread);

void addMessages(const DecodedCalls& calls, const std::vector<CommunicatorInfo>& communicators,
                 const std::vector<std::uint32_t>& rankOfThread, MpiTrace& trace);

// They have no placements yet, and still have the calls that were made during pauses.
void addLanes(DecodedCalls calls, MpiTrace& trace);

}  // namespace pca
