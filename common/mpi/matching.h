// Finds the two ends of each message, and the members of each collective, in the records of one
// run. Neither looks at a time, so both work before clocks are aligned.
#pragma once

#include <functional>
#include <span>
#include <vector>

#include "common/datafile/mpi_records.h"

namespace pca {

// A row of the `messages` or `collectives` of one of the records.
struct RowOfRecord {
    std::uint32_t record = noIndex;  // noIndex for none
    std::uint32_t row = 0;

    bool exists() const { return record != noIndex; }
    bool operator==(const RowOfRecord&) const = default;
};

// The rank of the thread of a record's call, or noRank. Several threads may ask at once.
using RankOfCall = std::function<std::uint32_t(std::size_t record, std::uint32_t call)>;

// Calls work(0) to work(count - 1), in any order or side by side.
using ForEachJob =
    std::function<void(std::size_t count, const std::function<void(std::size_t)>& work)>;
void oneAfterAnother(std::size_t count, const std::function<void(std::size_t)>& work);

// By record and row of its `messages`: the receive of a send or sendDone, and the send of a
// receive. Of the records it reads only `communicators` and `messages`.
std::vector<std::vector<RowOfRecord>> matchMessages(std::span<const MpiCalls> records,
                                                    const RankOfCall& rankOf,
                                                    const ForEachJob& forEach = oneAfterAnother);

// Visits each collective operation with the rows of those of its members that were recorded.
void forEachCollective(std::span<const MpiCalls> records,
                       const std::function<void(std::span<const RowOfRecord>)>& visit);

}  // namespace pca
