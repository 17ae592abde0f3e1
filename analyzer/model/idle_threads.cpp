#include "analyzer/model/idle_threads.h"

#include <sys/syscall.h>

#include <algorithm>
#include <array>

namespace pca {
namespace {

constexpr double parkedShare = 0.8;   // of its life, for a thread to count as parked
constexpr double quietShare = 0.02;   // a thread that runs for less is quiet
constexpr double coveredShare = 0.8;  // of its life, spent beside a better thread
constexpr double busyRunShare = 0.5;  // of the wall time, for which some thread runs or waits

enum class Rank : std::uint8_t { parked, quiet, working };

// Time spent waiting for a processor is left out, since it tells of the machine and not the thread.
Rank rankOf(const ThreadLife& thread) {
    const double life = thread.running + thread.blocked;
    if (thread.parked > 0 && thread.parked >= parkedShare * life) return Rank::parked;
    return thread.running < quietShare * life ? Rank::quiet : Rank::working;
}

// The times at which a thread above some rank was alive.
class Cover {
public:
    Cover(std::span<const ThreadLife> threads, Rank rank) {
        std::vector<Span> lives;
        for (const ThreadLife& thread : threads) {
            if (rankOf(thread) > rank) lives.push_back({thread.start, thread.end});
        }
        std::ranges::sort(lives, {}, &Span::start);
        for (const Span& life : lives) {
            if (life.start > spans_.back().end) {
                spans_.push_back({life.start, life.end, until(life.start)});
            }
            spans_.back().end = std::max(spans_.back().end, life.end);
        }
    }

    bool holds(const ThreadLife& thread) const {
        return static_cast<double>(until(thread.end) - until(thread.start)) >=
               coveredShare * static_cast<double>(thread.end - thread.start);
    }

private:
    struct Span {
        Microseconds start = 0;
        Microseconds end = 0;
        Microseconds coveredBefore = 0;
    };

    Microseconds until(Microseconds time) const {
        const Span& span = *std::prev(std::ranges::upper_bound(spans_, time, {}, &Span::start));
        return span.coveredBefore + std::min(time, span.end) - span.start;
    }

    std::vector<Span> spans_{Span{}};
};

// A pool whose threads take turns has no thread that outranks the others, and yet is at work.
bool isBusy(std::span<const ThreadLife> threads) {
    double active = 0;
    Microseconds wallTime = 0;
    for (const ThreadLife& thread : threads) {
        active += thread.running + thread.waiting;
        wallTime = std::max(wallTime, thread.end);
    }
    return active >= busyRunShare * static_cast<double>(wallTime);
}

}  // namespace

bool parksThread(unsigned systemCall) {
    // A call that makes a process blocks only while a child of vfork has the parent's memory.
    constexpr auto calls =
        std::to_array<unsigned>({SYS_futex, SYS_wait4, SYS_waitid, SYS_pause, SYS_rt_sigsuspend,
                                 SYS_rt_sigtimedwait, SYS_vfork, SYS_clone, SYS_clone3});
    return std::ranges::find(calls, systemCall) != calls.end();
}

std::vector<bool> findIdleThreads(std::span<const ThreadLife> threads) {
    const Cover aboveParked(threads, Rank::parked);
    const Cover aboveQuiet(threads, Rank::quiet);
    const bool busy = isBusy(threads);
    std::vector<bool> idle;
    for (const ThreadLife& thread : threads) {
        const Rank rank = rankOf(thread);
        idle.push_back(thread.blocked > 0 &&
                       ((rank == Rank::parked && (busy || aboveParked.holds(thread))) ||
                        (rank == Rank::quiet && aboveQuiet.holds(thread))));
    }
    return idle;
}

}  // namespace pca
