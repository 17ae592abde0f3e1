#include "collector/record/recorder.h"

#include <linux/limits.h>

#include <algorithm>
#include <cstring>
#include <numeric>

#include "collector/record/image.h"

namespace pca {
namespace {

using agent::Request;

constexpr std::size_t eventsInFullBatch = 27'000;

std::string textAt(const agent::Slot& slot, std::size_t start) {
    return {&slot.parcel[start], strnlen(&slot.parcel[start], PATH_MAX)};
}

std::uint64_t sumOf(const auto& column) {
    return std::accumulate(column.begin(), column.end(), std::uint64_t{0});
}

}  // namespace

Recorder::Recorder(const RunClock& clock, const RecordingOptions& options)
    : clock_(clock),
      stacks_(batch_),
      census_(options, batch_, stacks_),
      counters_(clock, census_, stacks_, batch_),
      trace_(clock, census_, stacks_, batch_),
      rings_(clock, census_, stacks_, counters_, trace_),
      watcher_(clock, census_, stacks_, trace_) {}

std::shared_ptr<Thread> Recorder::begin(pid_t pid, const std::string& name) {
    const std::lock_guard lock(mutex_);
    auto process = census_.addProcess(nullptr, false);
    process->info.name = name;
    auto thread = census_.addThread(std::move(process), 0, name);
    census_.identify(*thread, pid);
    homeless_.push_back(thread);
    return thread;
}

bool Recorder::followExec(Thread& thread) {
    const std::lock_guard lock(mutex_);
    return thread.inFollowedExec = !thread.ended;
}

void Recorder::abandonExec(Thread& thread) {
    const std::lock_guard lock(mutex_);
    thread.inFollowedExec = false;
}

void Recorder::completeExec(const std::shared_ptr<Thread>& thread, const std::string& program) {
    const std::lock_guard lock(mutex_);
    if (Family* family = thread->family) {
        rings_.drain(*family);
        if (thread->ended) return;
        for (const auto& [slot, other] : family->threads) {
            if (other != thread && other->process == thread->process) rings_.end(*other);
        }
        trace_.calls.takeLast(*thread, *thread->process->map, 0, trace_.clock.now());
        rings_.leaveSlot(*thread);
        homeless_.push_back(thread);
    }
    census_.noteExec(*thread, program);
    trace_.faults.noteExec(*thread->process);
}

void Recorder::welcome(const std::shared_ptr<Thread>& thread,
                       const std::shared_ptr<Family>& family) {
    const std::lock_guard lock(mutex_);
    agent::AreaHeader& header = family->area.header();
    const RecordingOptions& options = census_.options();
    header.cpuInterval = options.needsSamples() ? options.intervals.cpu * 1000 : 0;
    header.ticksPerMicrosecond = trace_.clock.ticksPerMicrosecond();
    header.kernelTick = kernelTick() * 1000;
    header.tracing = options.tracing;
    if (dismissed_) header.supervisor = 0;
    std::erase(homeless_, thread);
    thread->inFollowedExec = false;
    joinFamily(thread, *family, 0);
    watcher_.read(*thread);
    families_.push_back(family);
}

void Recorder::noteRank(Thread& thread, const RankInfo& rank) {
    const std::lock_guard lock(mutex_);
    census_.noteRank(*thread.process, rank);
}

void Recorder::leaveUnmeasured(Thread& thread, Omission omission) {
    const std::lock_guard lock(mutex_);
    thread.inFollowedExec = false;
    if (!thread.ended) thread.process->omission = std::move(omission);
}

bool Recorder::collectLetters(Family& family, std::vector<Letter>& letters) {
    std::unique_lock lock(mutex_);
    batchChanged_.wait(lock, [&] { return !isBatchFull(); });
    letters.clear();
    const std::vector<std::uint32_t> ringing = family.area.takeRinging();
    // With thousands of threads, the commonest requests must not cost a look at each.
    const auto concernsOnlyItself = [&](std::uint32_t slot) {
        const auto known = family.threads.find(slot);
        if (known == family.threads.end()) return false;
        const Request request = known->second->slot->request;
        return request == Request::none || request == Request::exitThread;
    };
    if (ringing.empty() || !std::ranges::all_of(ringing, concernsOnlyItself)) rings_.drain(family);

    for (const std::uint32_t index : ringing) {
        const auto known = family.threads.find(index);
        if (known == family.threads.end()) continue;
        const std::shared_ptr<Thread> thread = known->second;
        agent::Slot& slot = *thread->slot;
        const Request request = slot.request;
        rings_.drain(*thread);
        if (request == Request::none || request == Request::taken) continue;
        slot.request = Request::taken;
        Letter& letter = letters.emplace_back(Letter{thread, thread->info.tid, request, slot.mail});
        if (request == Request::exec || request == Request::event || request == Request::rename) {
            letter.text = textAt(slot, 0);
        }
        if (request == Request::rename) letter.newPath = textAt(slot, letter.text.size() + 1);
    }
    if (isBatchFull()) batchChanged_.notify_all();
    return !family.threads.empty();
}

void Recorder::reply(Thread& thread, std::uint64_t value, std::string_view parcel) {
    const std::lock_guard lock(mutex_);
    if (thread.slot == nullptr) return;
    agent::Slot& slot = *thread.slot;
    parcel.copy(slot.parcel.data(), slot.parcel.size());
    slot.mail.reply = value;
    slot.request = Request::none;
    wakeWaiters(&slot.request);
}

void Recorder::map(Thread& thread, const Mapping& mapping) {
    const std::lock_guard lock(mutex_);
    if (!thread.ended) thread.process->map->add(mapping);
}

std::optional<std::uint32_t> Recorder::allotCounters(Thread& thread,
                                                     const std::shared_ptr<RunImage>& image) {
    const std::lock_guard lock(mutex_);
    if (thread.family == nullptr) return std::nullopt;
    std::uint64_t next = 0;
    for (const auto& [first, counted] : thread.family->counted) {
        if (counted == image) return first;
        next = first + counted->counters->size();
    }
    if (next + image->counters->size() > thread.family->area.counterCapacity()) {
        census_.omit({image->file->path(),
                      "its process had no room for more counters, so its counts are too low; "
                      "choose fewer routines with --only"});
        return std::nullopt;
    }
    thread.family->counted.emplace(next, image);
    return next;
}

void Recorder::list(const std::shared_ptr<RunImage>& image) {
    const std::lock_guard lock(mutex_);
    batch_.images[image->id].image = image;
}

void Recorder::unmap(Thread& thread, agent::Range memory) {
    const std::lock_guard lock(mutex_);
    if (!thread.ended) thread.process->map->remove(memory);
}

void Recorder::readClocks(Thread& thread, bool ofWholeProcess) {
    const std::lock_guard lock(mutex_);
    if (thread.family == nullptr) return;
    watcher_.read(thread);
    if (!ofWholeProcess || thread.process->liveThreads == 1) return;
    for (const auto& [slot, other] : thread.family->threads) {
        if (other.get() != &thread && other->process == thread.process) watcher_.read(*other);
    }
}

std::vector<std::shared_ptr<RunImage>> Recorder::imagesOf(const Thread& thread) {
    const std::lock_guard lock(mutex_);
    return thread.ended ? std::vector<std::shared_ptr<RunImage>>{} : thread.process->map->images();
}

void Recorder::watchFaults(Thread& thread, bool on) {
    const std::lock_guard lock(mutex_);
    if (!thread.ended && !dismissed_) FaultReader::watch(*thread.process, on);
}

void Recorder::rename(const std::string& from, const std::string& to, bool exchanged) {
    const std::lock_guard lock(mutex_);
    drainAll();
    trace_.files.rename(from, to, exchanged);
}

void Recorder::omit(const Omission& omission) {
    const std::lock_guard lock(mutex_);
    census_.omit(omission);
}

void Recorder::noteReaped(pid_t pid, CpuTime total) {
    const std::lock_guard lock(mutex_);
    rings_.noteReaped({pid, 0, clock_.now(), total});
}

void Recorder::markEvent(const std::string& name, std::uint32_t number) {
    const std::lock_guard lock(mutex_);
    drainAll();
    for (Thread* thread : liveThreads()) thread->slot->event = number;
    if (std::exchange(event_, name) == name) return;
    closeStretch();
    batch_.events.time.push_back(clock_.dividingTime());
    batch_.events.name.push_back(name);
}

void Recorder::setPaused(bool paused) {
    const std::lock_guard lock(mutex_);
    if (paused == census_.paused()) return;
    closeStretch();
    notePauseSoFar();
    census_.setPaused(paused);
}

void Recorder::notePauseSoFar() {
    const Microseconds since = std::exchange(pausedSince_, clock_.now());
    if (!census_.paused() || !census_.options().mpi) return;
    batch_.pauses.pauses.push_back({noRank, since, pausedSince_});
}

// So that no slice and no snapshot straddles an event or a pause.
void Recorder::closeStretch() {
    drainAll();
    for (Thread* thread : liveThreads()) {
        if (census_.options().cpu) watcher_.read(*thread);
        census_.settle(*thread);
        trace_.tallies.settle(*thread, clock_.now());
        counters_.snapshot(*thread);
    }
}

std::vector<Thread*> Recorder::liveThreads() const {
    std::vector<Thread*> threads;
    for (const auto& family : families_) {
        for (const auto& [slot, thread] : family->threads) {
            if (!thread->ended) threads.push_back(thread.get());
        }
    }
    return threads;
}

bool Recorder::isBatchFull() const {
    return batch_.singleEvents() >= eventsInFullBatch;
}

void Recorder::drainAll() {
    trace_.clock.measure();
    const Nanoseconds start = trace_.clock.now();
    for (const auto& family : families_) {
        rings_.drain(*family);
        if (family->area.header().unrecordedThreads.exchange(0) != 0) {
            census_.omit({"some threads or processes",
                          "they ran in a new pid or time namespace, or shared memory ran out"});
        }
    }
    trace_.faults.catchUpTo(start);
    if (isBatchFull()) batchChanged_.notify_all();
}

// A reaped process has no live threads, whatever the last look saw.
void Recorder::reconcile(const std::vector<Reaping>& reapings) {
    for (const Reaping& reaping : reapings) {
        const auto process = census_.takeReaped(reaping);
        if (process->liveThreads != 0) {
            std::vector<Thread*> threads = liveThreads();
            for (const auto& thread : homeless_) threads.push_back(thread.get());
            for (Thread* thread : threads) {
                if (thread->process == process) rings_.drainLast(*thread);
            }
        }
        census_.reconcile(*process, reaping.total);
    }
    std::erase_if(homeless_, [](const auto& thread) { return thread->ended; });
}

void Recorder::drainAndReconcile() {
    // Only those from before this reading, which is then sure to hold all that they wrote.
    const auto reapings = rings_.takeReapings();
    drainAll();
    reconcile(reapings);
}

// Word of a reaping has had time to come by the second step, and is acted on before it.
void Recorder::forgetUnreaped() {
    constexpr Microseconds betweenSteps = 500'000;
    if (clock_.now() < forgottenAt_ + betweenSteps) return;
    forgottenAt_ = clock_.now();
    drainAndReconcile();
    census_.forgetUnreaped();
}

void Recorder::look() {
    const std::lock_guard lock(mutex_);
    if (isBatchFull()) return;
    drainAndReconcile();
    for (Thread* dead : watcher_.lookAt(liveThreads())) rings_.drainLast(*dead);
    families_.remove_if([](const auto& family) { return family->threads.empty(); });
}

void Recorder::waitForBatch(const std::stop_token& stop,
                            std::chrono::steady_clock::time_point deadline) {
    std::unique_lock lock(mutex_);
    batchChanged_.wait_until(lock, stop, deadline, [&] { return isBatchFull(); });
}

Batch Recorder::takeBatch(bool withCounts) {
    const std::lock_guard lock(mutex_);
    drainAll();
    for (Thread* thread : liveThreads()) {
        census_.settle(*thread);
        if (withCounts) counters_.snapshot(*thread);
    }
    forgetUnreaped();
    notePauseSoFar();
    taken_.mpiCalls += sumOf(batch_.mpiCalls.calls);
    taken_.systemCalls += batch_.systemCalls.thread.size();
    taken_.faults += sumOf(batch_.faults.faults);
    taken_.switches += sumOf(batch_.switches.voluntary) + sumOf(batch_.switches.preempted);
    batchChanged_.notify_all();
    return std::exchange(batch_, {});
}

void Recorder::finish() {
    const std::lock_guard lock(mutex_);
    drainAll();
    reconcile(rings_.takeReapings());
    for (Thread* thread : liveThreads()) {
        watcher_.read(*thread);
        rings_.end(*thread);
    }
    for (const auto& thread : homeless_) rings_.end(*thread);
}

void Recorder::dismissAgents() {
    const std::lock_guard lock(mutex_);
    dismissed_ = true;
    for (const auto& family : families_) family->area.header().supervisor = 0;
    for (Thread* thread : liveThreads()) thread->process->faultEvents.reset();
}

RunTotals Recorder::totals() {
    const std::lock_guard lock(mutex_);
    RunTotals totals = census_.totals();
    totals.systemCalls = taken_.systemCalls;
    totals.mpiCalls = taken_.mpiCalls;
    totals.faults = taken_.faults;
    totals.switches = taken_.switches;
    return totals;
}

}  // namespace pca
