#include "collector/agent/fine_timer.h"

#include <algorithm>
#include <utility>

#include "collector/agent/channel.h"
#include "collector/agent/timer_ids.h"

namespace pca::agent {
namespace {

// In nanoseconds. Starting the timer would be much of a shorter gap between calls.
constexpr std::int64_t shortestGap = 10'000;
constexpr std::int64_t gapsAhead = 4;

// A call that took this many microseconds may have slept.
constexpr std::uint64_t longCall = 100;
constexpr std::uint32_t samplesAfterCall = 16;
// Few samples fall in the reading of a clock, however often that is done.
constexpr std::uint32_t samplesAfterClock = 2000;

std::atomic<bool> unpatchedCode;

bool isUsable(const FineTimer& fine) {
    return fine.timer != noTimer && !unpatchedCode.load(std::memory_order_relaxed);
}

void want(FineTimer& fine, std::uint32_t samples) {
    fine.samplesWanted = std::max(fine.samplesWanted, samples);
}

void lookForClock(FineTimer& fine, std::uint64_t pc) {
    if (areaHeader().vdso.contains(pc)) want(fine, samplesAfterClock);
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

// Returns when; 0 if it had ended before.
Ticks endGap(FineTimer& fine) {
    const Ticks since = fine.gapStart;
    if (since == 0) return 0;
    const Ticks now = readTicks();
    const auto gap =
        static_cast<std::int64_t>((now - since) * 1000 / areaHeader().ticksPerMicrosecond);
    fine.gapStart = 0;
    fine.left -= gap;
    fine.usualGap = std::max(gap, fine.usualGap - fine.usualGap / 8);
    return now;
}

}  // namespace

void createFineTimer(Thread& thread, pid_t tid) {
    FineTimer& fine = thread.fine;
    fine.timer = createTimer(*thread.process, CLOCK_MONOTONIC, tid, SignalPurpose::fineSample);
    // A random start gives a thread that is shorter than the interval its fair chance.
    fine.left = 1 + randomBelow(areaHeader().cpuInterval);
    fine.usualGap = fine.left;
    fine.samplesWanted = samplesAfterCall;
}

void deleteFineTimer(Thread& thread) {
    if (thread.fine.timer != noTimer) systemCall(SYS_timer_delete, thread.fine.timer);
    thread.fine.timer = noTimer;
}

bool acceptFineSignal(Thread& thread, std::uint64_t pc) {
    FineTimer& fine = thread.fine;
    endGap(fine);
    // The thread may have been waiting for a processor, in a place that the tick chose.
    const std::uint64_t cpu = readClock(CLOCK_THREAD_CPUTIME_ID);
    if (cpu + 2 * shortestGap < fine.cpuDue) {
        fine.left = static_cast<std::int64_t>(fine.cpuDue - cpu);
        return false;
    }
    drawNext(fine, cpu);
    lookForClock(fine, pc);
    if (fine.samplesWanted != 0 && areaHeader().cpuInterval >= areaHeader().kernelTick) {
        --fine.samplesWanted;
    }
    if (fine.samplesWanted == 0) {
        setTimer(fine.timer, 0, 0);
        fine.armed = false;
    } else if (!std::exchange(fine.madeCalls, false)) {
        // The CPU timer has nothing to find, and its signal costs as much as this one.
        const std::uint64_t interval = areaHeader().cpuInterval;
        setTimer(thread.timer, 2 * interval, interval);
    }
    return true;
}

bool acceptTick(Thread& thread, std::uint64_t pc) {
    FineTimer& fine = thread.fine;
    if (!isUsable(fine)) return true;
    const bool inCall = fine.gapStart == 0;
    if (fine.armed || inCall) return !fine.armed;
    endGap(fine);
    if (fine.samplesWanted != 0 && fine.usualGap >= shortestGap && fine.left > 0) return false;
    lookForClock(fine, pc);
    drawNext(fine, 0);
    return true;
}

void pauseFineTimer(Thread& thread) {
    FineTimer& fine = thread.fine;
    if (fine.timer == noTimer) return;
    fine.madeCalls = true;
    fine.callStart = endGap(fine);
    if (fine.armed) setTimer(fine.timer, 0, 0);
    inOrder();
    fine.armed = false;
}

void resumeFineTimer(Thread& thread) {
    FineTimer& fine = thread.fine;
    if (fine.gapStart != 0 || !isUsable(fine)) return;
    const Ticks now = readTicks();
    const Ticks callStart = std::exchange(fine.callStart, 0);
    if (callStart != 0 && now - callStart > longCall * areaHeader().ticksPerMicrosecond) {
        want(fine, samplesAfterCall);
    }
    // It fell due in a gap that was longer than any before. A sample now would be misplaced.
    if (fine.left <= 0) drawNext(fine, 0);
    const bool nearlyDue = fine.usualGap >= shortestGap && fine.left <= gapsAhead * fine.usualGap;
    if (fine.armed || (fine.samplesWanted != 0 && nearlyDue)) {
        fine.armed = true;
        inOrder();
        setTimer(fine.timer, fine.left, 0);
    }
    inOrder();
    fine.gapStart = now;
}

void noteQuickCall(Thread& thread) {
    want(thread.fine, samplesAfterCall);
}

void noteUnpatchedCode() {
    unpatchedCode = true;
}

}  // namespace pca::agent
