// Finds out what each thread is: an Ada task's name, type and priority, or else the routine that
// the thread was started in and the scheduler's priority for it.
#pragma once

#include "collector/record/census.h"

namespace pca {

class TaskNamer {
public:
    explicit TaskNamer(Census& census) : census_(census) {}

    // The first call for an image reads its symbols, and an Ada program's debug information.
    static agent::ThreadLayout threadLayoutOf(const std::vector<std::shared_ptr<RunImage>>& images);

    // In an Ada program the parent is waiting.
    void noteSpawn(Thread& parent, Thread& child, const agent::SpawningRecord& record);

    void noteScheduling(Thread& thread, const agent::Scheduling& scheduling);
    // A task may have changed its priority.
    void lookAgain(Thread& thread);

private:
    void nameEnvironmentTask(Thread& parent, std::uint64_t childBlock, const AdaTaskLayout& layout);

    Census& census_;
};

}  // namespace pca
