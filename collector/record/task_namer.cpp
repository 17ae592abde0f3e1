#include "collector/record/task_namer.h"

#include <fmt/core.h>
#include <sched.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <algorithm>

#include "collector/record/task_status.h"

namespace pca {
namespace {

// GNAT's record of a task, in the memory of a process.
struct ControlBlock {
    pid_t tid;
    std::uint64_t address;
    const AdaTaskLayout& layout;

    std::uint64_t word(std::uint64_t offset) const {
        return readFrom<std::uint64_t>(tid, address + offset);
    }
    std::string name() const {
        const auto text = readFrom<std::array<char, 256>>(tid, address + layout.name);
        const auto length = readFrom<std::uint32_t>(tid, address + layout.nameLength);
        return {text.data(), std::min<std::size_t>(length, text.size())};
    }
    std::string priority() const {
        return std::to_string(readFrom<std::int32_t>(tid, address + layout.priority));
    }
    // An odd pointer is to a nested routine's descriptor: its static link, then its code.
    std::uint64_t body() const {
        const std::uint64_t pointer = word(layout.body);
        return pointer % 2 == 0 ? pointer : readFrom<std::uint64_t>(tid, pointer + 7);
    }
};

const AdaTaskLayout* adaLayoutIn(const AddressMap& map) {
    for (const std::shared_ptr<RunImage>& image : map.images()) {
        const ThreadRuntime* runtime = image->threadRuntimeIfKnown();
        if (runtime != nullptr && runtime->adaTasks) return &*runtime->adaTasks;
    }
    return nullptr;
}

std::string describe(const agent::Scheduling& scheduling) {
    switch (scheduling.policy) {
        case SCHED_FIFO: return fmt::format("fifo {}", scheduling.priority);
        case SCHED_RR: return fmt::format("round-robin {}", scheduling.priority);
        case SCHED_BATCH: return fmt::format("batch, nice {}", scheduling.nice);
        case SCHED_IDLE: return "idle";
        case SCHED_DEADLINE: return "deadline";
        default: return fmt::format("nice {}", scheduling.nice);
    }
}

void adopt(Thread& thread, const ControlBlock& block) {
    thread.controlBlock = block.address;
    thread.task.info.ada = true;
    thread.task.info.name = block.name();
    thread.task.info.priority = block.priority();
}

}  // namespace

agent::ThreadLayout TaskNamer::threadLayoutOf(
    const std::vector<std::shared_ptr<RunImage>>& images) {
    agent::ThreadLayout layout{};
    for (const std::shared_ptr<RunImage>& image : images) {
        const ThreadRuntime& runtime = image->threadRuntime();
        if (runtime.startRoutineAt) layout.startAt = *runtime.startRoutineAt;
        if (runtime.adaTasks) layout.hasAdaTasks = 1;
    }
    return layout;
}

void TaskNamer::noteSpawn(Thread& parent, Thread& child, const agent::SpawningRecord& record) {
    child.task.info.priority = child.schedulerPriority = parent.schedulerPriority;
    if (record.newProcess != 0) return;
    child.task.info.type.clear();
    if (record.routine == 0) return;

    const AddressMap& map = *parent.process->map;
    TargetAddress start{record.routine};
    if (const AdaTaskLayout* layout = adaLayoutIn(map)) {
        const ControlBlock block{parent.info.tid, record.argument, *layout};
        if (block.word(layout->thread) == record.threadPointer) {
            adopt(child, block);
            start = TargetAddress{block.body()};
            nameEnvironmentTask(parent, block.address, *layout);
        }
    }
    if (const Mapping* mapping = map.find(start)) {
        child.task.image = mapping->image;
        child.task.start = mapping->bias.toFile(start);
    }
}

// It is the one task without a parent, and is known from the first task that it starts.
void TaskNamer::nameEnvironmentTask(Thread& parent, std::uint64_t childBlock,
                                    const AdaTaskLayout& layout) {
    if (parent.task.info.ada || parent.info.tid != parent.process->info.pid) return;
    const ControlBlock child{parent.info.tid, childBlock, layout};
    const ControlBlock block{parent.info.tid, child.word(layout.parent), layout};
    if (block.address == 0 || block.word(layout.parent) != 0) return;
    adopt(parent, block);
    census_.noteTask(parent);
}

void TaskNamer::noteScheduling(Thread& thread, const agent::Scheduling& scheduling) {
    if (scheduling.size == 0) return;
    thread.schedulerPriority = describe(scheduling);
    if (thread.task.info.ada || thread.task.info.priority == thread.schedulerPriority) return;
    thread.task.info.priority = thread.schedulerPriority;
    census_.noteTask(thread);
}

void TaskNamer::lookAgain(Thread& thread) {
    if (!thread.task.info.ada) {
        agent::Scheduling scheduling{};
        syscall(SYS_sched_getattr, thread.info.tid, &scheduling, sizeof scheduling, 0);
        return noteScheduling(thread, scheduling);
    }
    const AdaTaskLayout* layout = adaLayoutIn(*thread.process->map);
    if (layout == nullptr) return;
    const ControlBlock block{thread.info.tid, thread.controlBlock, *layout};
    const std::string priority = block.priority();
    // The block is freed before the thread ends, and may then be anything.
    if (priority == thread.task.info.priority || block.name() != thread.task.info.name) return;
    thread.task.info.priority = priority;
    census_.noteTask(thread);
}

}  // namespace pca
