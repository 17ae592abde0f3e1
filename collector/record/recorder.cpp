#include "collector/record/recorder.h"

#include <algorithm>

#include "collector/record/image.h"

namespace pca {
namespace {

constexpr std::size_t eventsInFullBatch = 27'000;

}  // namespace

Recorder::Recorder(const RunClock& clock, const RecordingOptions& options)
    : clock_(clock),
      stacks_(batch_),
      census_(options, batch_, stacks_),
      counters_(clock, census_, stacks_, batch_),
      trace_(clock, census_, stacks_, batch_),
      rings_(clock, census_, stacks_, counters_, trace_),
      watcher_(clock, census_, stacks_, trace_),
      population_(clock, census_, trace_, rings_, watcher_) {}

std::shared_ptr<Thread> Recorder::begin(pid_t pid, const std::string& name) {
    const std::lock_guard lock(mutex_);
    auto process = census_.addProcess(nullptr, false);
    process->info.name = name;
    auto thread = census_.addThread(std::move(process), 0, name);
    census_.identify(*thread, pid);
    population_.addHomeless(thread);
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
        population_.addHomeless(thread);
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
    if (dismissed_) family->area.dismissAgents();
    thread->inFollowedExec = false;
    population_.addFamily(family, thread);
}

void Recorder::noteIds(Thread& thread, const NestedIds& nested) {
    const std::lock_guard lock(mutex_);
    if (thread.ended) return;
    census_.identify(thread, nested.ids.front());
    if (thread.process->info.pid == nested.ids.front()) thread.process->nested = nested;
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
    const auto isSelfContained = [&](std::uint32_t slot) {
        const auto known = family.threads.find(slot);
        return known != family.threads.end() && concernsOnlyItself(*known->second);
    };
    if (ringing.empty() || !std::ranges::all_of(ringing, isSelfContained)) {
        rings_.drain(family, ringing);
    }
    for (const std::uint32_t slot : ringing) {
        const auto known = family.threads.find(slot);
        if (known == family.threads.end()) continue;
        const std::shared_ptr<Thread> thread = known->second;
        const agent::Request request = thread->slot->request;
        rings_.drain(*thread);
        if (auto letter = takeLetter(thread, request, census_))
            letters.push_back(*std::move(letter));
    }
    tellOfFullBatch();
    return !family.threads.empty();
}

void Recorder::reply(Thread& thread, std::uint64_t value, std::string_view parcel) {
    const std::lock_guard lock(mutex_);
    if (thread.slot != nullptr) putReply(thread, value, parcel);
}

void Recorder::map(Thread& thread, const Mapping& mapping) {
    const std::lock_guard lock(mutex_);
    if (!thread.ended) thread.process->map->add(mapping);
}

std::optional<std::uint32_t> Recorder::allotCounters(Thread& thread,
                                                     const std::shared_ptr<RunImage>& image) {
    const std::lock_guard lock(mutex_);
    if (thread.family == nullptr) return std::nullopt;
    for (const auto& [first, counted] : thread.family->counted) {
        if (counted == image) return first;
    }
    const std::uint64_t next = thread.family->countersAllotted();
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
    for (Thread* thread : population_.liveThreads()) thread->slot->event = number;
    if (std::exchange(event_, name) == name) return;
    closeStretch();
    batch_.events.time.push_back(clock_.dividingTime());
    batch_.events.name.push_back(name);
}

bool Recorder::isPaused() {
    const std::lock_guard lock(mutex_);
    return census_.paused();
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
    for (Thread* thread : population_.liveThreads()) {
        if (census_.options().cpu) watcher_.read(*thread);
        census_.settle(*thread);
        trace_.tallies.settle(*thread, clock_.now());
        counters_.snapshot(*thread);
    }
}

bool Recorder::isBatchFull() const {
    return batch_.singleEvents() >= eventsInFullBatch;
}

void Recorder::tellOfFullBatch() {
    if (isBatchFull()) batchChanged_.notify_all();
}

void Recorder::drainAll() {
    population_.drain();
    tellOfFullBatch();
}

void Recorder::look() {
    const std::lock_guard lock(mutex_);
    if (isBatchFull()) return;
    population_.look();
    tellOfFullBatch();
}

void Recorder::waitForBatch(const std::stop_token& stop,
                            std::chrono::steady_clock::time_point deadline) {
    std::unique_lock lock(mutex_);
    batchChanged_.wait_until(lock, stop, deadline, [&] { return isBatchFull(); });
}

Batch Recorder::takeBatch(bool withCounts) {
    const std::lock_guard lock(mutex_);
    drainAll();
    for (Thread* thread : population_.liveThreads()) {
        census_.settle(*thread);
        if (withCounts) counters_.snapshot(*thread);
    }
    population_.forgetUnreaped();
    notePauseSoFar();
    census_.countEvents();
    batchChanged_.notify_all();
    return std::exchange(batch_, {});
}

void Recorder::finish() {
    const std::lock_guard lock(mutex_);
    population_.endAll();
}

void Recorder::dismissAgents() {
    const std::lock_guard lock(mutex_);
    dismissed_ = true;
    population_.dismissAgents();
}

RunTotals Recorder::totals() {
    const std::lock_guard lock(mutex_);
    return census_.totals();
}

}  // namespace pca
