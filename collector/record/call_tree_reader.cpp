#include "collector/record/call_tree_reader.h"

#include <algorithm>

#include "collector/agent/call_tree.h"
#include "collector/agent/rewrite_plan.h"
#include "collector/record/image.h"
#include "collector/record/sense.h"

namespace pca {
namespace {

// Under a node that is already known, since an edge comes after those that it refers to.
StackId stackOfCallee(const Thread& thread, StackId caller, std::uint32_t routine,
                      StackTable& stacks) {
    const auto [image, meanings] = thread.family->meaningsOf((routine - agent::countersFromGs) / 8);
    const auto entry = std::ranges::find(meanings, Counted::entries, &Meaning::what);
    return entry != meanings.end() ? stacks.child(caller, image, entry->address)
                                   : stacks.child(caller, Marker::unknownCode);
}

}  // namespace

Calls readCallTree(Thread& thread, Microseconds now, StackTable& stacks, Census& census) {
    Calls calls;
    calls.thread = thread.info.id;
    calls.time = now;
    const agent::Range memory = thread.family->area.callTree(thread.slotIndex);
    if (memory.size() == 0) return calls;
    const auto* header = agent::at<const agent::CallTreeHeader>(memory.start);
    const auto* edges = agent::at<const agent::CallEdge>(agent::addressOf(header + 1));

    std::vector<SeenEdge>& seen = thread.edgesSeen;
    if (seen.empty()) seen = {{}, {stacks.intern(Marker::cutShort), 0, 0}};
    for (std::uint32_t index = agent::firstEdge; index < agent::mostCallEdges(memory.size());
         ++index) {
        const agent::CallEdge& edge = edges[index];
        if (index == seen.size()) {
            const std::uint32_t routine = edge.routine;
            const std::uint32_t from = edge.caller;
            const std::uint32_t node = edge.node;
            if (routine == 0) break;
            if (from >= index || node > index) {
                census.noteScribble(thread);
                break;
            }
            const StackId caller = seen[from].stack;
            seen.push_back(
                {node < index ? seen[node].stack : stackOfCallee(thread, caller, routine, stacks),
                 caller, 0});
        }
        const std::uint64_t count = edge.count;
        if (count == seen[index].count) continue;
        if (!countMakesSense(seen[index].count, count, now)) {
            census.noteScribble(thread);
            break;
        }
        calls.stack.push_back(seen[index].stack);
        calls.caller.push_back(seen[index].caller);
        calls.count.push_back(count - std::exchange(seen[index].count, count));
    }
    if (header->callsNotKept != 0) {
        census.omit({"some calls in " + thread.process->info.name,
                     "its call tree outgrew its room; choose fewer routines with --only"});
    }
    return calls;
}

}  // namespace pca
