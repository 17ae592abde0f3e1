#include "collector/agent/call_hooks.h"

#include <algorithm>
#include <bit>

#include "collector/agent/channel.h"
#include "collector/agent/entry.h"

// A hook may change the flags and nothing else. It and all that it calls lie in one section.
#define PCA_HOOK \
    [[gnu::no_caller_saved_registers, gnu::section(".text.hooks"), gnu::noinline, gnu::flatten]]

namespace pca::agent {
namespace {

CallEdge* edgesOf(const CallTracer& tracer) {
    return at<CallEdge>(addressOf(tracer.tree + 1));
}

template <class Entry, std::size_t Size>
Entry& byHash(std::array<Entry, Size>& table, std::uint32_t caller, std::uint32_t routine) {
    return table[(caller * 0x9e3779b1 + routine * 0x85ebca6b) >> (32 - std::countr_zero(Size))];
}

// Returns its index, or lostNode if there is no room. A chain only ever leads to earlier edges.
PCA_HOOK std::uint32_t findEdge(CallTracer& tracer, std::uint32_t caller, std::uint32_t routine) {
    CallEdge* const edges = edgesOf(tracer);
    std::uint32_t& first = byHash(tracer.tree->edgeByHash, caller, routine);
    for (std::uint32_t index = first; index != 0; index = std::min(edges[index].next, index - 1)) {
        if (edges[index].caller == caller && edges[index].routine == routine) return index;
    }
    if (tracer.edgeCount == tracer.edgeLimit) {
        ++tracer.tree->callsNotKept;
        edges[lostNode].node = lostNode;
        return lostNode;
    }
    std::uint32_t node = caller;
    while (node >= firstEdge && edges[node].routine != routine)
        node = std::min(edges[node].caller, node - 1);
    CallEdge& edge = edges[tracer.edgeCount];
    edge.caller = caller;
    edge.node = node >= firstEdge ? node : tracer.edgeCount;
    edge.next = first;
    edge.routine.store(routine, std::memory_order_release);
    return first = tracer.edgeCount++;
}

CallFrame* lastAtOrAbove(const CallTracer& tracer, std::uint64_t stackPointer) {
    CallFrame* frame = tracer.top;
    while (frame->stackPointer < stackPointer && frame > tracer.floor) --frame;
    return frame;
}

void setTop(CallTracer& tracer, CallFrame* frame) {
    tracer.top = frame;
    tracer.topRoutine = frame->routine;
}

// After a tail call the new frame has the old one's place.
void push(CallTracer& tracer, CallFrame* below, CallFrame frame) {
    const bool replaces = (below->stackPointer == frame.stackPointer && below > tracer.floor) ||
                          below == tracer.limit;
    CallFrame* const top = replaces ? below : below + 1;
    *top = frame;
    setTop(tracer, top);
}

// The routine is an operand of the instructions before the hook's call: see templates.S.
std::uint32_t routineBefore(const void* returnAddress, std::uint64_t distance) {
    return load<std::uint32_t>(addressOf(returnAddress) - distance);
}

void countCall(CallEdge& edge) {
    edge.count.store(edge.count.load(std::memory_order_relaxed) + 1, std::memory_order_relaxed);
}

PCA_HOOK void enterAnyhow(std::uint64_t stackPointer, std::uint32_t routine, bool isLeaf) {
    CallTracer& tracer = currentThread().calls;
    CallFrame* const caller = lastAtOrAbove(tracer, stackPointer);
    RecentEdge& recent = byHash(tracer.tree->recent, caller->node, routine);
    if (recent.caller != caller->node || recent.routine != routine) {
        const std::uint32_t edge = findEdge(tracer, caller->node, routine);
        recent = {caller->node, routine, edgesOf(tracer)[edge].node, edge};
    }
    countCall(edgesOf(tracer)[recent.edge]);
    if (isLeaf) return setTop(tracer, lastAtOrAbove(tracer, stackPointer + 1));
    push(tracer, caller, {stackPointer, recent.node, routine});
}

// A hook saves every register that it uses, so the usual case stands apart from the rest.
void enter(const void* stack, const void* returnAddress, bool isLeaf) {
    CallTracer& tracer = currentThread().calls;
    const std::uint64_t stackPointer = addressOf(stack);
    const std::uint32_t routine = routineBefore(returnAddress, PCA_ENTER_ROUTINE_BACK);
    CallFrame* const caller = tracer.top;
    const RecentEdge& recent = byHash(tracer.tree->recent, caller->node, routine);
    if (caller->stackPointer <= stackPointer || caller == tracer.limit ||
        recent.caller != caller->node || recent.routine != routine) [[unlikely]] {
        return enterAnyhow(stackPointer, routine, isLeaf);
    }
    if (!isLeaf) {
        caller[1] = {stackPointer, recent.node, routine};
        tracer.top = caller + 1;
        tracer.topRoutine = routine;
    }
    countCall(edgesOf(tracer)[recent.edge]);
}

PCA_HOOK void enterRoutine() {
    enter(__builtin_dwarf_cfa(), __builtin_return_address(0), false);
}

PCA_HOOK void enterLeaf() {
    enter(__builtin_dwarf_cfa(), __builtin_return_address(0), true);
}

PCA_HOOK void leaveAnyhow(std::uint64_t stackPointer) {
    CallTracer& tracer = currentThread().calls;
    setTop(tracer, lastAtOrAbove(tracer, stackPointer + 1));
}

PCA_HOOK void leaveRoutine() {
    CallTracer& tracer = currentThread().calls;
    const std::uint64_t stackPointer = addressOf(__builtin_dwarf_cfa());
    CallFrame* const own = tracer.top;
    if (own <= tracer.floor || own->stackPointer > stackPointer ||
        own[-1].stackPointer <= stackPointer) [[unlikely]] {
        return leaveAnyhow(stackPointer);
    }
    setTop(tracer, own - 1);
}

PCA_HOOK void resumeRoutine() {
    CallTracer& tracer = currentThread().calls;
    const std::uint64_t stackPointer = addressOf(__builtin_dwarf_cfa());
    const std::uint32_t routine =
        routineBefore(__builtin_return_address(0), PCA_RESUME_ROUTINE_BACK);
    for (CallFrame* frame = tracer.top; frame > tracer.bottom; --frame) {
        if (frame->routine != routine || frame->stackPointer < stackPointer) continue;
        if (frame <= tracer.floor) tracer.floor = tracer.bottom;  // it left a handler by a jump
        return setTop(tracer, frame);
    }
    // Its frame went when the thread last left this stack, and its callers with it.
    const std::uint32_t node = edgesOf(tracer)[findEdge(tracer, lostNode, routine)].node;
    push(tracer, lastAtOrAbove(tracer, stackPointer), {stackPointer, node, routine});
}

PCA_HOOK void ignoreRoutine() {}

}  // namespace

void startTracingCalls(Thread& thread, const Thread* parent) {
    stopTracingCalls(thread);
    const std::uint64_t bytes = areaHeader().callTreeBytes;
    if (bytes == 0 || thread.slot == nullptr) return;

    CallTracer& tracer = thread.calls;
    const std::uint64_t end = windowOf(thread).end;
    tracer.enterHook = addressOf(enterRoutine);
    tracer.leafHook = addressOf(enterLeaf);
    tracer.leaveHook = addressOf(leaveRoutine);
    tracer.resumeHook = addressOf(resumeRoutine);
    tracer.edgeCount = firstEdge;
    tracer.edgeLimit = mostCallEdges(bytes);
    tracer.tree = at<CallTreeHeader>(end - bytes);
    tracer.bottom = tracer.top = tracer.floor = at<CallFrame>(end - bytes + callFramesAt(bytes));
    tracer.limit = at<CallFrame>(end) - 1;

    if (parent == nullptr || parent->calls.tree == nullptr) return;
    for (const CallFrame* frame = parent->calls.bottom + 1; frame <= parent->calls.top; ++frame) {
        const std::uint32_t edge = findEdge(tracer, tracer.top->node, frame->routine);
        push(tracer, tracer.top, {frame->stackPointer, edgesOf(tracer)[edge].node, frame->routine});
    }
}

void stopTracingCalls(Thread& thread) {
    CallTracer& tracer = thread.calls;
    tracer.enterHook = tracer.leafHook = tracer.leaveHook = tracer.resumeHook =
        addressOf(ignoreRoutine);
}

bool isInHook(std::uint64_t pc) {
    return Range{addressOf(hooksStart), addressOf(hooksEnd)}.contains(pc);
}

std::uint32_t shieldFrames(Thread& thread) {
    CallTracer& tracer = thread.calls;
    const auto previous = static_cast<std::uint32_t>(tracer.floor - tracer.bottom);
    tracer.floor = tracer.top;
    return previous;
}

void unshieldFrames(Thread& thread, std::uint32_t previous) {
    CallTracer& tracer = thread.calls;
    tracer.floor = std::min(tracer.bottom + previous, tracer.top);
}

}  // namespace pca::agent
