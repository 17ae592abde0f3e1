// The part of record_layout.cpp that is about mpi_records.h.
#pragma once

#include "common/datafile/column_codec.h"
#include "common/datafile/layout_terms.h"
#include "common/datafile/mpi_records.h"

namespace pca {

void layOut(auto& codec, Is<Ranks> auto& record) {
    codec.field(record.ranks, &RankInfo::process, Coding::difference);
    codec.field(record.ranks, &RankInfo::world, Coding::difference);
    codec.field(record.ranks, &RankInfo::rank, Coding::difference);
    codec.field(record.ranks, &RankInfo::size);
}

void layOut(auto& codec, Is<Communicators> auto& record) {
    codec.field(record.communicators, &CommunicatorInfo::key);
    codec.field(record.communicators, &CommunicatorInfo::name);
    codec.field(record.communicators, &CommunicatorInfo::size);
}

void layOut(auto& codec, Is<MpiCalls> auto& calls) {
    codec.column(calls.functions);
    codec.column(calls.communicators);

    codec.column(calls.thread, Coding::difference);
    codec.column(calls.start, Coding::difference);
    codec.column(calls.duration);
    codec.column(calls.calls);
    codec.column(calls.stack, Coding::difference);
    codec.column(calls.function);
    codec.column(calls.bytesSent);
    codec.column(calls.bytesReceived);

    codec.column(calls.messages.call, Coding::difference);
    codec.column(calls.messages.end);
    codec.column(calls.messages.communicator);
    codec.column(calls.messages.peer, Coding::difference);
    codec.column(calls.messages.tag, Coding::difference);
    codec.column(calls.messages.bytes, Coding::difference);
    codec.column(calls.messages.order, Coding::difference);
    codec.column(calls.messages.lead);

    codec.column(calls.collectives.call, Coding::difference);
    codec.column(calls.collectives.communicator);
    codec.column(calls.collectives.ordinal, Coding::difference);
    codec.column(calls.collectives.dependence);
    codec.column(calls.collectives.root, Coding::successor);
    codec.column(calls.collectives.lead);
}

void layOut(auto& codec, Is<Pauses> auto& record) {
    codec.field(record.pauses, &Pause::rank, Coding::successor);
    codec.field(record.pauses, &Pause::start, Coding::difference);
    codec.field(record.pauses, &Pause::end, Coding::difference);
}

inline bool isConsistent(const MpiCalls& calls) {
    const auto pointsInto = [](const std::vector<std::uint32_t>& column, const auto& table) {
        return column.empty() || std::ranges::max(column) < table.size();
    };
    const auto belongs = [&](const auto& rows) {
        return std::ranges::is_sorted(rows.call) &&
               (rows.call.empty() || rows.call.back() < calls.thread.size()) &&
               pointsInto(rows.communicator, calls.communicators);
    };
    const MessageEnds& ends = calls.messages;
    const Collectives& joint = calls.collectives;
    return allOfLength(calls.thread.size(), calls.start, calls.duration, calls.calls, calls.stack,
                       calls.function, calls.bytesSent, calls.bytesReceived) &&
           allOfLength(ends.call.size(), ends.end, ends.communicator, ends.peer, ends.tag,
                       ends.bytes, ends.order, ends.lead) &&
           allOfLength(joint.call.size(), joint.communicator, joint.ordinal, joint.dependence,
                       joint.root, joint.lead) &&
           pointsInto(calls.function, calls.functions) && belongs(ends) && belongs(joint) &&
           noneAbove(ends.end, lastMessageEnd) && noneAbove(joint.dependence, lastDependence);
}

inline bool isConsistent(const Pauses& record) {
    return std::ranges::all_of(record.pauses,
                               [](const Pause& pause) { return pause.start <= pause.end; });
}

}  // namespace pca
