#include "collector/record/call_reader.h"

#include <sys/syscall.h>

namespace pca {

static_assert(agent::noService == noService && agent::noOffset == noOffset &&
              agent::restartedResult == restartedResult &&
              agent::unfinishedResult == unfinishedResult);

std::optional<CallReader::Call> CallReader::parse(RecordWords words) {
    const auto record = recordIn<agent::CallRecord>(words);
    const std::size_t framesAt = agent::wordsBeforeFrames(record);
    if (record.header.kind != agent::RecordKind::call || record.transfers > agent::mostTransfers ||
        framesAt > words.size()) {
        return std::nullopt;
    }
    return Call{record, words.first(framesAt).subspan(agent::wordsOf<agent::CallRecord>),
                words.subspan(framesAt)};
}

void CallReader::take(Thread& thread, RecordWords words) {
    const auto call = parse(words);
    if (!call) return;
    const agent::CallRecord& record = call->record;
    const StackId stack =
        stacks_.recall(record.stack, call->frames, *thread.process->map, thread.recalledStacks);
    const Nanoseconds start = clock_.at(record.start);
    add(thread, *call, stack, start, clock_.between(record.start, record.end));
}

void CallReader::takeLast(Thread& thread, const AddressMap& map, std::int64_t result,
                          Nanoseconds end) {
    if (!census_.options().tracing.any() || thread.slot == nullptr || thread.slot->call == 0)
        return;
    const std::vector<std::uint64_t> words = peekAtCall(*thread.slot, thread.slot->call);
    auto call = parse(words);
    if (!call || !clock_.hasShown(call->record.start)) return;
    call->record.result = result;
    const StackId stack = stacks_.intern(call->frames, call->record.stack.whole != 0, map);
    const Nanoseconds start = clock_.at(call->record.start);
    add(thread, *call, stack, start, std::max(start, end) - start);
}

std::optional<Place> CallReader::placeOf(const Thread& thread, RecordWords words) {
    const auto call = parse(words);
    if (!call || call->frames.empty()) return std::nullopt;
    return Place{stacks_.intern(call->frames, call->record.stack.whole != 0, *thread.process->map),
                 call->record.service};
}

void CallReader::add(Thread& thread, const Call& call, StackId stack, Nanoseconds start,
                     Nanoseconds duration) {
    const agent::CallRecord& record = call.record;
    if (record.tallied != 0) {
        tallies_.takeCall(
            thread, recordIn<agent::Tallies>(call.details.last(agent::wordsOf<agent::Tallies>)),
            {stack, record.service}, (start + duration) / 1000);
    }
    const agent::Tracing& tracing = census_.options().tracing;
    if (tracing.io && record.result >= 0) {
        if (record.service == SYS_io_uring_setup) files_.noteUnseenTraffic("io_uring");
        if (record.service == SYS_io_setup) files_.noteUnseenTraffic("io_submit");
    }
    if (census_.paused() || (!tracing.services && record.transfers == 0)) return;

    for (std::size_t i = 0; i < record.transfers; ++i) {
        addTransfer(thread, recordIn<agent::Transfer>(
                                call.details.subspan(i * agent::wordsOf<agent::Transfer>)));
    }
    SystemCalls& calls = batch_.systemCalls;
    calls.thread.push_back(thread.info.id);
    calls.start.push_back(start);
    calls.duration.push_back(duration);
    calls.stack.push_back(stack);
    calls.service.push_back(record.service);
    calls.result.push_back(record.result);
}

void CallReader::addTransfer(Thread& thread, const agent::Transfer& transfer) {
    const Direction direction = transfer.writes != 0 ? Direction::write : Direction::read;
    Transfers& transfers = batch_.systemCalls.transfers;
    transfers.call.push_back(batch_.systemCalls.thread.size());
    transfers.direction.push_back(direction);
    transfers.file.push_back(files_.use(thread, transfer.place, direction));
    transfers.bytes.push_back(transfer.bytes);
    transfers.offset.push_back(transfer.offset);
    transfers.physical.push_back(transfer.blocks);
}

}  // namespace pca
