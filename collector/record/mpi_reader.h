// Turns what the MPI wrapper tells into the data of `mpi` and `messages`.
#pragma once

#include <map>
#include <string>

#include "collector/record/census.h"
#include "collector/record/tick_clock.h"

namespace pca {

class MpiReader {
public:
    MpiReader(TickClock& clock, Census& census, StackTable& stacks, Batch& batch)
        : clock_(clock), census_(census), stacks_(stacks), batch_(batch) {}

    // Any of the records of agent/mpi_records.h.
    void take(Thread& thread, RecordWords words);

    // For a thread that will never come back from MPI, if it is there. `map` is the one that it
    // had.
    void takeLast(Thread& thread, const AddressMap& map, Nanoseconds end);

private:
    struct Row {
        Nanoseconds start;
        Nanoseconds duration;
        StackId stack;
        std::uint32_t function;  // in the batch
        std::uint64_t bytesSent;
        std::uint64_t bytesReceived;
    };

    void takeCall(Thread& thread, RecordWords words);
    void takeRank(Thread& thread, const agent::MpiRankRecord& record);
    bool foldIntoLastPoll(const Thread& thread, const Row& row);
    void add(const Thread& thread, const Row& row);
    void addStep(const Thread& thread, const agent::MpiStep& step, agent::Ticks callStart);
    std::uint32_t functionOf(const Thread& thread, std::uint16_t number);
    std::uint32_t idOf(const std::string& function);

    TickClock& clock_;
    Census& census_;
    StackTable& stacks_;
    Batch& batch_;
    static constexpr std::uint32_t finalizeId = 1;
    static constexpr std::uint32_t sessionFinalizeId = 2;
    std::vector<std::string> functions_{"(unknown MPI function)", "MPI_Finalize",
                                        "MPI_Session_finalize"};
};

}  // namespace pca
