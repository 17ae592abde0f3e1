#include "collector/record/ring_reader.h"

#include <cstring>

namespace pca {
namespace {

using agent::RecordKind;

// A record that is too short reads as zeros.
template <class Record>
Record as(RecordWords words) {
    Record record{};
    std::memcpy(&record, words.data(), std::min(sizeof record, words.size_bytes()));
    return record;
}

CpuTime cpuTime(std::uint64_t total, std::uint64_t system) {
    return {total / 1000, system / 1000};
}

const char* explain(agent::RetreatCause cause) {
    switch (cause) {
        case agent::RetreatCause::callFilter:
            return "it began to filter its own system calls, and was left alone from then on";
        case agent::RetreatCause::takesGs:
            return "it took the gs register, which PCA needs, and was left alone from then on";
        case agent::RetreatCause::shadowStack:
            return "it turned on shadow stacks, and was left alone from then on";
        default: return "it ran out of memory for PCA's agent, and was left alone from then on";
    }
}

}  // namespace

void joinFamily(const std::shared_ptr<Thread>& thread, Family& family, std::uint32_t slot) {
    thread->family = &family;
    thread->slot = family.area.slot(slot);
    thread->slotIndex = slot;
    thread->lastCall = 0;
    family.threads.emplace(slot, thread);
}

void RingReader::leaveSlot(Thread& thread) {
    counters_.takeLast(thread);
    Family& family = *std::exchange(thread.family, nullptr);
    thread.slot = nullptr;
    const std::uint32_t slot = thread.slotIndex;
    family.area.release(slot);
    family.threads.erase(slot);  // which may be the end of `thread`
    if (family.threads.empty()) family.area.ringBell();
}

void RingReader::drain(Family& family) {
    // A child may have been given an earlier slot than its parent's.
    for (bool again = true; again; again = std::exchange(spawned_, false)) {
        for (const auto& [slot, thread] : family.threads) drain(*thread);
    }
    for (auto next = family.threads.begin(); next != family.threads.end();) {
        if (Thread& thread = *next++->second; thread.ended) leaveSlot(thread);
    }
}

void RingReader::drainLast(Thread& thread) {
    drain(thread);
    census_.end(thread);
}

void RingReader::drain(Thread& thread) {
    if (thread.ended || thread.slot == nullptr) return;
    drainRing(*thread.slot, [&](RecordWords words) { take(thread, words); });
    census_.identify(thread, thread.slot->tid);
}

void RingReader::take(Thread& thread, RecordWords words) {
    if (thread.ended) return;
    census_.identify(thread, thread.slot->tid);
    Process& process = *thread.process;
    switch (as<agent::RecordHeader>(words).kind) {
        case RecordKind::sample: return takeSample(thread, words);
        case RecordKind::spawning: return takeSpawning(thread, as<agent::SpawningRecord>(words));
        case RecordKind::spawned: return takeSpawned(thread, as<agent::SpawnedRecord>(words));
        case RecordKind::ended: return takeEnded(thread, as<agent::EndedRecord>(words));
        case RecordKind::reaped: return takeReaped(thread, as<agent::ReapedRecord>(words));
        case RecordKind::execFailed: process.omission.reset(); return;
        case RecordKind::broken: {
            const auto record = as<agent::BrokenRecord>(words);
            return counters_.noteBreak(thread, TargetAddress{record.pc}, record.change);
        }
        case RecordKind::notRewritten:
            return census_.omit(
                {"an image in " + process.info.name,
                 "there was no room or no leave for new code, so its counts are too low"});
        case RecordKind::noTimer:
            return census_.omit({"where " + process.info.name + " computes",
                                 "it could not have a timer; see ulimit -i"});
        case RecordKind::retreated:
            process.omission = {process.info.name,
                                explain(as<agent::RetreatedRecord>(words).cause)};
            return;
        default: return;
    }
}

std::optional<Place> RingReader::placeOf(const Thread& thread, RecordWords words) {
    constexpr std::size_t framesAt = agent::wordsOf<agent::StackRecord>;
    if (words.size() <= framesAt) return std::nullopt;
    const auto record = as<agent::StackRecord>(words);
    static_assert(agent::noService == noService);
    return Place{stacks_.intern(words.subspan(framesAt), record.whole != 0, *thread.process->map),
                 record.service};
}

ClockReading RingReader::readingOf(const agent::Usage& usage) const {
    return {clock_.at(usage.time), cpuTime(usage.cpu, usage.system), usage.voluntarySwitches};
}

void RingReader::takeSample(Thread& thread, RecordWords words) {
    const auto place = placeOf(thread, words);
    if (!place) return;
    const auto record = as<agent::StackRecord>(words);
    thread.account.sample(readingOf(record.usage), *place, record.inKernel != 0);
}

void RingReader::takeSpawning(Thread& parent, const agent::SpawningRecord& record) {
    Family& family = *parent.family;
    if (family.threads.contains(record.slot) || family.area.slot(record.slot) == nullptr) return;
    spawned_ = true;
    auto process = record.newProcess != 0
                       ? census_.addProcess(parent.process.get(), record.sharesMemory != 0)
                       : parent.process;
    const auto child =
        census_.addThread(std::move(process), clock_.at(record.time), parent.info.name);
    joinFamily(child, family, record.slot);
    parent.lastChild = child;
}

void RingReader::takeSpawned(Thread& parent, const agent::SpawnedRecord& record) {
    const auto child = parent.lastChild.lock();
    if (!child) return;
    census_.identify(*child, static_cast<pid_t>(record.tid));
    if (record.tid < 0) census_.end(*child);
}

void RingReader::takeEnded(Thread& thread, const agent::EndedRecord& record) {
    census_.rename(thread, {record.name.data(), strnlen(record.name.data(), record.name.size())});
    thread.account.readAtExit(readingOf(record.usage));
    census_.end(thread);
}

void RingReader::takeReaped(Thread& parent, const agent::ReapedRecord& record) {
    const agent::ReapedRecord last = std::exchange(parent.lastReaped, record);
    if (last.pid == record.pid && last.cpu == record.cpu) return;
    const CpuTime total = cpuTime(record.cpu, record.system);
    parent.process->accounted += total;
    noteReaped({static_cast<pid_t>(record.pid), parent.process->info.id, clock_.now(), total});
}

}  // namespace pca
