#include "collector/agent/fine_timer.h"

#include <algorithm>
#include <utility>

#include "collector/agent/channel.h"

namespace pca::agent {
namespace {

// In nanoseconds. Starting the timer would be much of a shorter gap between calls.
constexpr std::int64_t shortestGap = 10'000;
constexpr std::int64_t gapsAhead = 4;

std::atomic<bool> unpatchedCode;

bool isUsable(const FineTimer& fine) {
    return fine.timer != noTimer && !unpatchedCode.load(std::memory_order_relaxed);
}

std::int64_t randomBelow(std::uint64_t limit) {
    return static_cast<std::int64_t>((readTicks() * 0x9e3779b97f4a7c15 >> 16) % limit);
}

// No period of the program's can keep step with these.
void drawNext(FineTimer& fine, std::uint64_t cpuNow) {
    const std::uint64_t interval = areaHeader().cpuInterval;
    fine.left = static_cast<std::int64_t>(interval / 2) + randomBelow(interval);
    fine.cpuDue = cpuNow != 0 ? cpuNow + fine.left : 0;
}

void endGap(FineTimer& fine) {
    const Ticks since = fine.gapStart;
    if (since == 0) return;
    const auto gap =
        static_cast<std::int64_t>((readTicks() - since) * 1000 / areaHeader().ticksPerMicrosecond);
    fine.gapStart = 0;
    fine.left -= gap;
    fine.usualGap = std::max(gap, fine.usualGap - fine.usualGap / 8);
}

}  // namespace

void createFineTimer(Thread& thread, pid_t tid) {
    FineTimer& fine = thread.fine;
    fine.timer = createTimer(CLOCK_MONOTONIC, tid, SignalPurpose::fineSample);
    // A random start gives a thread that is shorter than the interval its fair chance.
    fine.left = 1 + randomBelow(areaHeader().cpuInterval);
    fine.usualGap = fine.left;
}

void deleteFineTimer(Thread& thread) {
    if (thread.fine.timer != noTimer) systemCall(SYS_timer_delete, thread.fine.timer);
    thread.fine.timer = noTimer;
}

bool acceptFineSignal(Thread& thread) {
    FineTimer& fine = thread.fine;
    endGap(fine);
    // The thread may have been waiting for a processor, in a place that the tick chose.
    const std::uint64_t cpu = readClock(CLOCK_THREAD_CPUTIME_ID);
    if (cpu + 2 * shortestGap < fine.cpuDue) {
        fine.left = static_cast<std::int64_t>(fine.cpuDue - cpu);
        return false;
    }
    drawNext(fine, cpu);
    if (!std::exchange(fine.madeCalls, false)) {
        // The CPU timer has nothing to find, and its signal costs as much as this one.
        const std::uint64_t interval = areaHeader().cpuInterval;
        setTimer(thread.timer, 2 * interval, interval);
    }
    return true;
}

bool acceptTick(Thread& thread, bool inCall) {
    FineTimer& fine = thread.fine;
    if (!isUsable(fine)) return true;
    if (fine.armed || inCall) return !fine.armed;
    endGap(fine);
    if (fine.usualGap >= shortestGap && fine.left > 0) return false;
    drawNext(fine, 0);
    return true;
}

void pauseFineTimer(Thread& thread) {
    FineTimer& fine = thread.fine;
    if (fine.timer == noTimer) return;
    fine.madeCalls = true;
    endGap(fine);
    if (fine.armed) setTimer(fine.timer, 0, 0);
    inOrder();
    fine.armed = false;
}

void resumeFineTimer(Thread& thread) {
    FineTimer& fine = thread.fine;
    if (fine.gapStart != 0 || !isUsable(fine)) return;
    // It fell due in a gap that was longer than any before. A sample now would be misplaced.
    if (fine.left <= 0) drawNext(fine, 0);
    if (fine.armed || (fine.usualGap >= shortestGap && fine.left <= gapsAhead * fine.usualGap)) {
        fine.armed = true;
        inOrder();
        setTimer(fine.timer, fine.left, 0);
    }
    inOrder();
    fine.gapStart = readTicks();
}

void noteUnpatchedCode() {
    unpatchedCode = true;
}

}  // namespace pca::agent
