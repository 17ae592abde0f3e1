// A thread's dynamic call tree, as it lies in shared memory after the thread's counters.
//
// A routine is known by where its entry counter is, counting from gs. Each edge is also the node
// that it leads to, unless the call was recursive: it then leads back to the node that the routine
// already has on the way to the root, which keeps the tree small.
#pragma once

#include <array>
#include <atomic>
#include <cstdint>

namespace pca::agent {

struct CallEdge {
    std::uint32_t caller;                // a node
    std::atomic<std::uint32_t> routine;  // written last; 0 past the last edge
    std::uint32_t node;
    std::uint32_t next;  // with the same hash
    std::atomic<std::uint64_t> count;
};

// Nodes that no edge leads to.
inline constexpr std::uint32_t rootNode = 0, lostNode = 1, firstEdge = 2;

// A routine that has not returned.
struct CallFrame {
    std::uint64_t stackPointer;  // at its entry
    std::uint32_t node;
    std::uint32_t routine;
};

// All that a call needs to go on, in one place. A tree may have more edges than caches hold.
struct RecentEdge {
    std::uint32_t caller;
    std::uint32_t routine;
    std::uint32_t node;
    std::uint32_t edge;
};

// The edges follow it, and the frames take the last quarter of the room.
struct CallTreeHeader {
    std::array<RecentEdge, 1 << 13> recent;  // by hash
    std::array<std::uint32_t, 1 << 17> edgeByHash;
    alignas(64) std::atomic<std::uint64_t> callsNotKept;  // for want of room
};

constexpr std::uint64_t callFramesAt(std::uint64_t treeBytes) {
    return treeBytes / 4 * 3;
}
constexpr std::uint32_t mostCallEdges(std::uint64_t treeBytes) {
    return (callFramesAt(treeBytes) - sizeof(CallTreeHeader)) / sizeof(CallEdge);
}

// The thread's private hold on it.
struct CallTracer {
    // Rewritten code knows these five.
    std::uint64_t enterHook;
    std::uint64_t leaveHook;
    std::uint64_t resumeHook;
    std::uint64_t leafHook;
    std::uint32_t topRoutine;

    std::uint32_t edgeCount;
    std::uint32_t edgeLimit;
    CallTreeHeader* tree;  // null if calls are not traced
    CallFrame* bottom;     // the root's
    CallFrame* top;
    CallFrame* floor;  // a signal interrupted it, so the handler's stack says nothing of it
    CallFrame* limit;
};

}  // namespace pca::agent
