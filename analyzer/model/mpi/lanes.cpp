// Gathers each thread's calls from the records, and puts them in order.
#include <map>
#include <numeric>

#include "analyzer/model/in_parallel.h"
#include "analyzer/model/mpi/decoded_calls.h"

namespace pca {
namespace {

// Consecutive rows of one thread.
struct Rows {
    std::uint32_t record = 0;
    std::uint32_t first = 0;
    std::uint32_t end = 0;
};

std::map<std::uint32_t, std::vector<Rows>> rowsOfThreads(const DecodedCalls& calls) {
    std::map<std::uint32_t, std::vector<Rows>> found;
    for (std::uint32_t record = 0; record < calls.notes.size(); ++record) {
        const CallNotes& notes = calls.notes[record];
        const std::uint32_t count = notes.shape.size();
        for (std::uint32_t first = 0, end = 0; first < count; first = end) {
            const std::uint32_t thread = notes.shapeOf(first).thread;
            const auto isIts = [&](const Shape& shape) { return shape.thread == thread; };
            if (first == 0 && std::ranges::all_of(notes.shapes, isIts)) end = count;
            while (end < count && isIts(notes.shapeOf(end))) ++end;
            found[thread].push_back({record, first, end});
        }
    }
    return found;
}

// The lane's waits are still the times at which they end.
void gather(const DecodedCalls& calls, const std::vector<Rows>& all, Lane& lane) {
    std::size_t count = 0;
    for (const Rows& rows : all) count += rows.end - rows.first;
    lane.shape.reserve(count);
    lane.shapes.push_back({.thread = lane.thread, .function = unmeasuredFunction});
    std::vector<std::uint32_t> places;
    for (const Rows& rows : all) {
        const auto append = [&](auto& column, const auto& from) {
            column.reserve(count);
            column.insert(column.end(), from.begin() + rows.first, from.begin() + rows.end);
        };
        const CallNotes& notes = calls.notes[rows.record];
        append(lane.start, calls.records[rows.record].start);
        append(lane.duration, calls.records[rows.record].duration);
        append(lane.wait, notes.waitsUntil);
        append(lane.cause, notes.cause);
        if (&rows == all.data() || rows.record != (&rows - 1)->record)
            places.assign(notes.shapes.size(), noIndex);
        for (std::uint32_t row = rows.first; row < rows.end; ++row) {
            std::uint32_t& place = places[notes.shape[row]];
            if (place == noIndex) {
                place = lane.shapes.size();
                lane.shapes.push_back(notes.shapeOf(row));
            }
            lane.shape.push_back(place);
        }
    }
}

void putInOrder(Lane& lane) {
    if (std::ranges::is_sorted(lane.start)) return;
    std::vector<std::uint32_t> order(lane.start.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, {}, [&](std::uint32_t row) { return lane.start[row]; });
    const auto reorder = [&](auto& column) {
        auto sorted = column;
        for (std::size_t i = 0; i < order.size(); ++i) sorted[i] = column[order[i]];
        column = std::move(sorted);
    };
    reorder(lane.shape);
    reorder(lane.start);
    reorder(lane.duration);
    reorder(lane.wait);
    reorder(lane.cause);
}

// If the receiver was outside MPI when the call began, and came back before it ended.
void waitForReceiver(Lane& lane, Nanoseconds start, const Lane& receiver) {
    const std::size_t row = std::ranges::upper_bound(lane.start, start) - lane.start.begin() - 1;
    const std::size_t next =
        std::ranges::upper_bound(receiver.start, start) - receiver.start.begin();
    if (next == 0 || next == receiver.start.size()) return;
    const Nanoseconds back = receiver.start[next];
    if (receiver.start[next - 1] + receiver.duration[next - 1] > start ||
        back >= start + lane.duration[row] || back <= lane.wait[row])
        return;
    lane.wait[row] = back;
    lane.cause[row] = receiver.thread;
}

// The probes and fruitless tests just before a call were waiting for the same thing.
void settleWaits(Lane& lane, const std::vector<std::uint8_t>& onlyLooks) {
    Nanoseconds until = 0;
    std::uint32_t cause = 0;
    for (std::size_t row = lane.start.size(); row-- > 0;) {
        if (lane.wait[row] != 0 || onlyLooks[lane.shapes[lane.shape[row]].function] == 0) {
            until = lane.wait[row];
            cause = lane.cause[row];
        }
        lane.wait[row] = std::min(until - std::min(until, lane.start[row]), lane.duration[row]);
        lane.cause[row] = cause;
    }
}

}  // namespace

void addLanes(DecodedCalls calls, MpiTrace& trace) {
    // The lanes can have their memory.
    calls.partners = {};
    for (MpiCalls& record : calls.records) record.messages = {};

    std::vector<std::uint8_t> onlyLooks;
    for (const std::string& name : trace.functions) {
        onlyLooks.push_back(name.starts_with("MPI_Test") || name.ends_with("robe") ||
                            name == "MPI_Request_get_status");
    }
    const std::size_t first = trace.lanes.size();
    std::vector<std::vector<Rows>> rows;
    for (auto& [thread, its] : rowsOfThreads(calls)) {
        Lane& lane = trace.lanes.emplace_back();
        lane.run = calls.run;
        lane.thread = thread;
        rows.push_back(std::move(its));
    }
    inParallel(rows.size(), [&](std::size_t i) {
        Lane& lane = trace.lanes[first + i];
        gather(calls, rows[i], lane);
        putInOrder(lane);
    });
    const auto laneOf = [&](std::uint32_t thread) -> Lane& {
        return *std::ranges::lower_bound(trace.lanes, thread, {}, &Lane::thread);
    };
    std::vector<std::vector<SlowSend>> slowSends(trace.lanes.size());
    for (const CallNotes& notes : calls.notes) {
        for (const SlowSend& send : notes.slowSends)
            slowSends[&laneOf(send.sender) - trace.lanes.data()].push_back(send);
    }
    inParallel(rows.size(), [&](std::size_t i) {
        Lane& lane = trace.lanes[first + i];
        for (const SlowSend& send : slowSends[first + i])
            waitForReceiver(lane, send.start, laneOf(send.receiver));
        settleWaits(lane, onlyLooks);
    });
}

}  // namespace pca
