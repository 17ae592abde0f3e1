// Turns the records of single system calls into the data of `services` and `io`.
#pragma once

#include <optional>

#include "collector/record/file_table.h"
#include "collector/record/tally_keeper.h"
#include "collector/record/tick_clock.h"

namespace pca {

class CallReader {
public:
    CallReader(TickClock& clock, const Census& census, StackTable& stacks, FileTable& files,
               TallyKeeper& tallies, Batch& batch)
        : clock_(clock),
          census_(census),
          stacks_(stacks),
          files_(files),
          tallies_(tallies),
          batch_(batch) {}

    void take(Thread& thread, RecordWords words);

    // For a thread that will never come back from the call that it is in, if it is in one. `map` is
    // the one that it had.
    void takeLast(Thread& thread, const AddressMap& map, std::int64_t result, Nanoseconds end);

    // Of a call that is still going on.
    std::optional<Place> placeOf(const Thread& thread, RecordWords words);

private:
    struct Call {
        agent::CallRecord record;
        RecordWords details;
        RecordWords frames;
    };

    static std::optional<Call> parse(RecordWords words);
    void add(Thread& thread, const Call& call, StackId stack, Nanoseconds start,
             Nanoseconds duration);
    void addTransfer(Thread& thread, const agent::Transfer& transfer);

    TickClock& clock_;
    const Census& census_;
    StackTable& stacks_;
    FileTable& files_;
    TallyKeeper& tallies_;
    Batch& batch_;
};

}  // namespace pca
