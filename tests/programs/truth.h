// What the test programs share, in C and in C++.
//
// A program's standard output and status never depend on timing, so they can be compared with a
// plain run's. What a profiler should find goes to standard error, as "truth KIND NAME MILLIONTHS".
// Work is measured on the thread's own processor clock, so the truth holds on a loaded machine.
#pragma once

#include <errno.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

// A routine with a frame and a name of its own at any level of optimization.
#ifdef __clang__
#define ROUTINE __attribute__((noinline, disable_tail_calls))
#else
#define ROUTINE __attribute__((noipa, optimize("no-optimize-sibling-calls")))
#endif
#define INLINED static inline __attribute__((always_inline))

#define EXPECT(holds) expect(holds, #holds, __LINE__)

static inline void expect(int holds, const char* text, int line) {
    if (holds) return;
    printf("line %d: not true: %s (errno %d)\n", line, text, errno);
    fflush(stdout);
    _exit(99);
}

static inline double readClock(clockid_t clock) {
    struct timespec now;
    clock_gettime(clock, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

static inline double cpuSeconds(void) {
    return readClock(CLOCK_THREAD_CPUTIME_ID);
}

static inline double wallSeconds(void) {
    return readClock(CLOCK_MONOTONIC);
}

// Frugal with the stack, and one write, since threads and signal handlers call it.
static inline void tell(const char* kind, const char* name, double value) {
    char line[160];
    const int size =
        snprintf(line, sizeof line, "truth %s %s %ld\n", kind, name, (long)(value * 1e6));
    EXPECT(write(STDERR_FILENO, line, size) == size);
}

struct Budget {
    double cpuEnd;
    double nextLook;  // on the wall clock
};

// Reading the processor clock is a system call that invites the scheduler in, which ordinary code
// does not do. So it is read only when the wall clock shows that the budget could be spent.
static inline int lasts(struct Budget* budget) {
    if (wallSeconds() < budget->nextLook) return 1;
    const double left = budget->cpuEnd - cpuSeconds();
    budget->nextLook = wallSeconds() + left;
    return left > 0;
}

// Repeats a statement for `seconds` of this thread's processor time.
#define FOR_CPU_SECONDS(seconds) \
    for (struct Budget budget = {cpuSeconds() + (seconds), 0}; lasts(&budget);)

// A macro, so that the time belongs to the line that uses it.
#define SPIN(seconds) \
    FOR_CPU_SECONDS(seconds) for (int turn = 0; turn < 200000; ++turn) __asm__ volatile("")

// Long enough that a sample more or less at each end stays within five points.
__attribute__((unused)) static double phase = 0.2;

// Computing, in and for the enclosing routine.
#define WORK_FOR(seconds)               \
    do {                                \
        tell("cpu", __func__, seconds); \
        SPIN(seconds);                  \
    } while (0)
#define WORK() WORK_FOR(phase)
// Enough for some samples to meet whatever odd state the program is in.
#define WORK_BRIEFLY() WORK_FOR(0.03)

static inline pthread_t startThread(void* (*routine)(void*)) {
    pthread_t thread;
    EXPECT(pthread_create(&thread, NULL, routine, NULL) == 0);
    return thread;
}

static inline void* joinThread(pthread_t thread) {
    void* result = NULL;
    EXPECT(pthread_join(thread, &result) == 0);
    return result;
}

static inline void runOnSmallStack(void* (*routine)(void*)) {
    pthread_attr_t small;
    pthread_attr_init(&small);
    pthread_attr_setstacksize(&small, 1 << 16);
    pthread_t thread;
    EXPECT(pthread_create(&thread, &small, routine, NULL) == 0);
    joinThread(thread);
}

static inline int waitStatus(pid_t child) {
    int status = -1;
    EXPECT(child > 0 && waitpid(child, &status, 0) == child);
    return status;
}
