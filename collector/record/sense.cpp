#include "collector/record/sense.h"

namespace pca {
namespace {

using agent::RecordKind;
using agent::wordsOf;

constexpr Nanoseconds leeway = 10'000'000'000;
constexpr std::int64_t mostIds = 1 << 22;  // the kernel's PID_MAX_LIMIT
constexpr std::int64_t lowestError = -4095;
constexpr std::uint64_t mostProcessors = 8192;
constexpr std::uint64_t mostRanks = 1 << 24;

// Whether the words are that record and no more, and it holds up.
template <class Record>
bool is(RecordWords words, auto holdsUp) {
    return words.size() == wordsOf<Record> && holdsUp(recordIn<Record>(words));
}

template <class Record>
bool beginsWith(RecordWords words, auto holdsUp) {
    return words.size() >= wordsOf<Record> && holdsUp(recordIn<Record>(words));
}

}  // namespace

bool recordMakesSense(RecordWords words, TickClock& clock) {
    const auto anyhow = [](const auto& /*record*/) { return true; };
    const auto inRun = [&](const auto& record) { return clock.hasShown(record.time); };
    const auto asCall = [&](const auto& call) {
        return agent::wordsBeforeFrames(call) <= words.size() && clock.hasShown(call.start) &&
               clock.hasShown(call.end);
    };
    const auto asThread = [&](const auto& record) {
        return std::max(record.usage.cpu, record.usage.system) <= 2 * clock.now() + leeway;
    };
    switch (recordIn<agent::RecordHeader>(words).kind) {
        case RecordKind::call:
            return beginsWith<agent::CallRecord>(words, [&](const agent::CallRecord& call) {
                return call.transfers <= agent::mostTransfers && asCall(call);
            });
        case RecordKind::sample: return beginsWith<agent::SampleRecord>(words, asThread);
        case RecordKind::ended: return is<agent::EndedRecord>(words, asThread);
        case RecordKind::spawning:
            return is<agent::SpawningRecord>(
                words, [](const auto& record) { return record.slot < agent::mostSlots; });
        case RecordKind::spawned:
            return is<agent::SpawnedRecord>(words, [](const auto& record) {
                return record.tid >= lowestError && record.tid <= mostIds;
            });
        case RecordKind::reaped:
            return is<agent::ReapedRecord>(words, [&](const auto& record) {
                return record.pid > 0 && record.pid <= mostIds && record.system <= record.cpu &&
                       record.cpu / mostProcessors <= clock.now();
            });
        case RecordKind::execFailed:
        case RecordKind::noTimer:
        case RecordKind::notPatched:
        case RecordKind::notRewritten: return is<agent::BareRecord>(words, anyhow);
        case RecordKind::broken:
            return is<agent::BrokenRecord>(words, [](const auto& record) {
                return record.change == 1 || record.change == -1;
            });
        case RecordKind::retreated: return is<agent::RetreatedRecord>(words, anyhow);
        case RecordKind::file:
            return beginsWith<agent::FileRecord>(words, [](const auto& record) {
                return record.place < agent::descriptorsRecalled;
            });
        case RecordKind::mapping: return is<agent::MappingRecord>(words, inRun);
        case RecordKind::fault: return beginsWith<agent::FaultRecord>(words, inRun);
        case RecordKind::mpiCall: return beginsWith<agent::MpiCallRecord>(words, asCall);
        case RecordKind::mpiSteps: return words.size() == agent::mostMpiWords;
        case RecordKind::mpiFunction: return is<agent::MpiFunctionRecord>(words, anyhow);
        case RecordKind::mpiCommunicator: return is<agent::MpiCommunicatorRecord>(words, anyhow);
        case RecordKind::mpiRank:
            return is<agent::MpiRankRecord>(words, [](const auto& record) {
                return record.rank < record.size && record.size <= mostRanks;
            });
    }
    return false;
}

bool countMakesSense(std::uint64_t before, std::uint64_t count, Microseconds now) {
    constexpr std::uint64_t mostInNanosecond = 16;
    return count >= before && count / mostInNanosecond <= now * 1000 + leeway;
}

}  // namespace pca
