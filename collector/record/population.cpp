#include "collector/record/population.h"

namespace pca {

void Population::addFamily(const std::shared_ptr<Family>& family,
                           const std::shared_ptr<Thread>& founder) {
    std::erase(homeless_, founder);
    joinFamily(founder, *family, 0);
    watcher_.read(*founder);
    families_.push_back(family);
}

std::vector<Thread*> Population::liveThreads() const {
    std::vector<Thread*> threads;
    for (const auto& family : families_) {
        for (const auto& [slot, thread] : family->threads) {
            if (!thread->ended) threads.push_back(thread.get());
        }
    }
    return threads;
}

void Population::drain() {
    trace_.clock.measure();
    const Nanoseconds start = trace_.clock.now();
    for (const auto& family : families_) {
        rings_.drain(*family);
        if (family->area.header().unrecordedThreads.exchange(0) != 0) {
            census_.omit({"some threads or processes", "shared memory ran out"});
        }
    }
    trace_.faults.catchUpTo(start);
}

// A reaped process has no live threads, whatever the last look saw.
void Population::reconcile(const std::vector<Reaping>& reapings) {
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

void Population::drainAndReconcile() {
    // Only those from before this reading, which is then sure to hold all that they wrote.
    const auto reapings = rings_.takeReapings();
    drain();
    reconcile(reapings);
}

// Word of a reaping has had time to come by the second step, and is acted on before it.
void Population::forgetUnreaped() {
    constexpr Microseconds betweenSteps = 500'000;
    if (clock_.now() < forgottenAt_ + betweenSteps) return;
    forgottenAt_ = clock_.now();
    drainAndReconcile();
    census_.forgetUnreaped();
}

void Population::look() {
    drainAndReconcile();
    for (Thread* dead : watcher_.lookAt(liveThreads())) rings_.drainLast(*dead);
    families_.remove_if([](const auto& family) { return family->threads.empty(); });
}

void Population::endAll() {
    drain();
    reconcile(rings_.takeReapings());
    for (Thread* thread : liveThreads()) {
        watcher_.read(*thread);
        rings_.end(*thread);
    }
    for (const auto& thread : homeless_) rings_.end(*thread);
}

void Population::dismissAgents() {
    for (const auto& family : families_) family->area.dismissAgents();
    for (Thread* thread : liveThreads()) thread->process->faultEvents.reset();
}

}  // namespace pca
