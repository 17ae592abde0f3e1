// All the threads of a run that are still to be read, and the rounds that are made of them.
#pragma once

#include <list>
#include <memory>
#include <vector>

#include "collector/record/watcher.h"

namespace pca {

class Population {
public:
    Population(const RunClock& clock, Census& census, TraceReaders& trace, RingReader& rings,
               Watcher& watcher)
        : clock_(clock), census_(census), trace_(trace), rings_(rings), watcher_(watcher) {}

    // One that is in no family, as during an exec.
    void addHomeless(const std::shared_ptr<Thread>& thread) { homeless_.push_back(thread); }
    void addFamily(const std::shared_ptr<Family>& family, const std::shared_ptr<Thread>& founder);

    // Of the families.
    std::vector<Thread*> liveThreads() const;

    // Reads every ring.
    void drain();
    // And then the state of every thread.
    void look();
    // To be called regularly.
    void forgetUnreaped();

    void endAll();
    void dismissAgents();

private:
    void drainAndReconcile();
    void reconcile(const std::vector<Reaping>& reapings);

    const RunClock& clock_;
    Census& census_;
    TraceReaders& trace_;
    RingReader& rings_;
    Watcher& watcher_;
    Microseconds forgottenAt_ = 0;
    std::list<std::shared_ptr<Family>> families_;
    std::vector<std::shared_ptr<Thread>> homeless_;
};

}  // namespace pca
