#include "collector/agent/thread.h"

#include <asm/prctl.h>

#include "collector/agent/channel.h"
#include "collector/agent/entry.h"

namespace pca::agent {
namespace {

// The largest signal frame, with AMX, takes 11 KB, and may land on the agent's own frames.
constexpr std::uint64_t stackBytes = 11 * pageSize;
static_assert(sizeof(Thread) <= pageSize);

std::uint64_t windowBytes() {
    return sizeof(Slot) + areaHeader().counterBytes;
}

std::atomic<Thread*> threads;
std::atomic<std::int64_t> freeBlocks;  // spares a search while the number of threads only grows

// After mlockall a new mapping is locked and filled, and one that grows stays as it is.
std::uint64_t mapUnlocked(std::uint64_t size) {
    const std::uint64_t seed = mapMemory(0, pageSize);
    if (seed == 0) return 0;
    systemCall(SYS_munlock, seed, pageSize);
    const long grown = systemCall(SYS_mremap, seed, pageSize, size, MREMAP_MAYMOVE);
    if (grown < 0) unmapMemory({seed, seed + pageSize});
    return grown < 0 ? 0 : grown;
}

Thread* claimBlock() {
    for (Thread* thread = threads; thread != nullptr && freeBlocks > 0; thread = thread->next) {
        if (thread->inUse || thread->inUse.exchange(true)) continue;
        --freeBlocks;
        if (areaHeader().tracing.any()) {
            recallOf(*thread).stacks.fill(0);
            recallOf(*thread).descriptors.fill(0);
        }
        return thread;
    }
    const std::uint64_t block = mapUnlocked(sizeof(Recall) + stackBytes + pageSize + windowBytes());
    if (block == 0) return nullptr;
    auto* thread = at<Thread>(block + sizeof(Recall) + stackBytes);
    thread->inUse = true;
    thread->next = threads;
    while (!threads.compare_exchange_weak(thread->next, thread)) continue;
    return thread;
}

}  // namespace

Thread* allocateThread() {
    Thread* thread = claimBlock();
    if (thread == nullptr) return nullptr;
    __builtin_memset(static_cast<void*>(thread), 0, offsetof(Thread, ownProcess));
    thread->self = thread;
    thread->entry = addressOf(enterActive);
    thread->stackTop = addressOf(thread);
    thread->timer = thread->fine.timer = noTimer;
    return thread;
}

void freeThread(Thread& thread) {
    if (thread.inUse.exchange(false)) ++freeBlocks;
}

void exitAndFreeThread(Thread& thread, std::uint64_t status) {
    ++freeBlocks;
    exitFreeing(status, &thread.inUse);
}

Thread* firstThread() {
    return threads;
}

AltStack agentStackOf(const Thread& thread) {
    return {.base = thread.stackTop - stackBytes, .flags = 0, .size = stackBytes};
}

Recall& recallOf(const Thread& thread) {
    return *at<Recall>(addressOf(&thread) - stackBytes - sizeof(Recall));
}

Range windowOf(const Thread& thread) {
    return Range{0, windowBytes()}.shifted(addressOf(&thread) + pageSize);
}

void adoptThread(Thread& thread) {
    systemCall(SYS_arch_prctl, ARCH_SET_GS, &thread);
    const AltStack stack = agentStackOf(thread);
    setRealAltStack(&stack);
}

}  // namespace pca::agent
