#include "collector/record/mpi_reader.h"

#include <algorithm>
#include <cstring>
#include <random>

namespace pca {
namespace {

using agent::MpiCallRecord;
using agent::MpiStep;
using agent::RecordKind;

static_assert(agent::outsideWorld == noRank);

// A wild program could claim any number.
constexpr std::size_t mostFunctions = 4096;
constexpr std::size_t mostStepsInCall = 10'000'000;

std::string textOf(const agent::MpiText& text) {
    return {text.data(), strnlen(text.data(), text.size())};
}

CommunicatorKey keyIn(const Process& process, std::uint64_t key) {
    return CommunicatorKey{
        key ^ static_cast<std::uint64_t>(process.rank ? process.rank->world : WorldKey{})};
}

void keepSteps(Thread& thread, RecordWords words, std::size_t count) {
    for (std::size_t i = 0; i < count && thread.mpiSteps.size() < mostStepsInCall; ++i) {
        thread.mpiSteps.push_back(recordIn<MpiStep>(
            words.subspan(agent::wordsOf<MpiCallRecord> + i * agent::wordsOf<MpiStep>)));
    }
}

}  // namespace

void MpiReader::take(Thread& thread, RecordWords words) {
    switch (recordIn<agent::RecordHeader>(words).kind) {
        case RecordKind::mpiCall: return takeCall(thread, words);
        case RecordKind::mpiRank: return takeRank(thread, recordIn<agent::MpiRankRecord>(words));
        case RecordKind::mpiSteps:
            if (words.size() == agent::mostMpiWords)
                keepSteps(thread, words, MpiCallRecord::mostSteps);
            return;
        case RecordKind::mpiFunction: {
            const auto record = recordIn<agent::MpiFunctionRecord>(words);
            if (record.function >= mostFunctions) return;
            thread.mpiFunctions.resize(std::max(thread.mpiFunctions.size(), record.function + 1));
            thread.mpiFunctions[record.function] = idOf(textOf(record.name));
            return;
        }
        default: {
            const auto record = recordIn<agent::MpiCommunicatorRecord>(words);
            batch_.communicators.communicators.push_back({keyIn(*thread.process, record.key),
                                                          textOf(record.name),
                                                          static_cast<std::uint32_t>(record.size)});
        }
    }
}

// A program that finds no launcher of its own MPI is a world by itself.
void MpiReader::takeRank(Thread& thread, const agent::MpiRankRecord& record) {
    Process& process = *thread.process;
    const bool launched = process.rank && process.rank->size == record.size;
    std::random_device source;
    const WorldKey world = launched
                               ? process.rank->world
                               : WorldKey{std::uniform_int_distribution<std::uint64_t>()(source)};
    if (record.rank < record.size) census_.noteRank(process, {0, world, record.rank, record.size});
    ++process.finalizesOwed;
}

std::uint32_t MpiReader::idOf(const std::string& function) {
    const auto known = std::ranges::find(functions_, function);
    if (known != functions_.end()) return known - functions_.begin();
    if (functions_.size() == mostFunctions) return 0;
    functions_.push_back(function);
    return functions_.size() - 1;
}

std::uint32_t MpiReader::functionOf(const Thread& thread, std::uint16_t number) {
    std::vector<std::string>& listed = batch_.mpiCalls.functions;
    if (listed.size() != functions_.size()) listed = functions_;
    return number < thread.mpiFunctions.size() ? thread.mpiFunctions[number] : 0;
}

void MpiReader::takeCall(Thread& thread, RecordWords words) {
    const auto record = recordIn<MpiCallRecord>(words);
    const std::size_t framesAt = agent::wordsBeforeFrames(record);
    if (framesAt > words.size()) return;
    keepSteps(thread, words, record.steps);
    const Row row{clock_.at(record.start),
                  clock_.between(record.start, record.end),
                  stacks_.recall(record.stack, words.subspan(framesAt), *thread.process->map,
                                 thread.recalledStacks),
                  functionOf(thread, record.function),
                  record.bytesSent,
                  record.bytesReceived};
    std::uint32_t& owed = thread.process->finalizesOwed;
    if (row.function == finalizeId) owed = 0;
    if (row.function == sessionFinalizeId && owed > 0) --owed;

    if (thread.mpiSteps.empty()) {
        if (census_.paused() || (record.foundNothing != 0 && foldIntoLastPoll(thread, row))) return;
    }
    for (const MpiStep& step : thread.mpiSteps) addStep(thread, step, record.start);
    thread.mpiSteps.clear();
    add(thread, row);
}

void MpiReader::takeLast(Thread& thread, const AddressMap& map, Nanoseconds end) {
    if (thread.slot == nullptr || census_.paused()) return;
    const agent::MpiState state = thread.slot->mpi;
    if (state.start == 0) return;
    if (!clock_.hasShown(state.start)) return census_.noteScribble(thread);
    const Nanoseconds start = clock_.at(state.start);
    const std::array frames{state.pc - 1};
    add(thread, {start, std::max(start, end) - start, stacks_.intern(frames, false, map),
                 functionOf(thread, state.function), 0, 0});
}

// A program may ask millions of times a second whether a message has come.
bool MpiReader::foldIntoLastPoll(const Thread& thread, const Row& row) {
    constexpr Nanoseconds window = 1'000'000;
    MpiCalls& calls = batch_.mpiCalls;
    const auto [last, isFirst] = batch_.lastPolls.try_emplace(
        {thread.info.id, row.stack, row.function}, calls.thread.size());
    if (isFirst || row.start + row.duration > calls.start[last->second] + window) {
        last->second = calls.thread.size();
        return false;
    }
    calls.duration[last->second] += row.duration;
    ++calls.calls[last->second];
    return true;
}

void MpiReader::add(const Thread& thread, const Row& row) {
    MpiCalls& calls = batch_.mpiCalls;
    calls.thread.push_back(thread.info.id);
    calls.start.push_back(row.start);
    calls.duration.push_back(row.duration);
    calls.calls.push_back(census_.paused() ? 0 : 1);
    calls.stack.push_back(row.stack);
    calls.function.push_back(row.function);
    calls.bytesSent.push_back(row.bytesSent);
    calls.bytesReceived.push_back(row.bytesReceived);
}

void MpiReader::addStep(const Thread& thread, const MpiStep& step, agent::Ticks callStart) {
    MpiCalls& calls = batch_.mpiCalls;
    const CommunicatorKey key = keyIn(*thread.process, step.communicator);
    const auto [listed, isNew] =
        batch_.communicatorsUsed.try_emplace(key, calls.communicators.size());
    if (isNew) calls.communicators.push_back(key);
    const Nanoseconds lead = clock_.between(step.posted, callStart);

    using Kind = MpiStep::Kind;
    if (step.kind <= Kind::receive) {
        MessageEnds& ends = calls.messages;
        ends.call.push_back(calls.thread.size());
        ends.end.push_back(step.kind == Kind::send       ? MessageEnd::send
                           : step.kind == Kind::sendDone ? MessageEnd::sendDone
                                                         : MessageEnd::receive);
        ends.communicator.push_back(listed->second);
        ends.peer.push_back(step.peer);
        ends.tag.push_back(step.tag);
        ends.bytes.push_back(step.bytes);
        ends.order.push_back(step.order);
        ends.lead.push_back(lead);
        return;
    }
    Collectives& collectives = calls.collectives;
    collectives.call.push_back(calls.thread.size());
    collectives.communicator.push_back(listed->second);
    collectives.ordinal.push_back(step.order);
    collectives.dependence.push_back(step.kind == Kind::allOnAll    ? Dependence::allOnAll
                                     : step.kind == Kind::allOnRoot ? Dependence::allOnRoot
                                     : step.kind == Kind::rootOnAll ? Dependence::rootOnAll
                                                                    : Dependence::other);
    collectives.root.push_back(step.peer);
    collectives.lead.push_back(lead);
}

}  // namespace pca
