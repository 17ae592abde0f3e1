// Work that keeps step with the kernel's tick: every 20 ms, or every 4, a burst in two parts.
#include "modes.h"
#include "truth.h"

static double early, late;

INLINED void spinFor(double seconds, double* total) {
    const double start = cpuSeconds();
    for (const double end = wallSeconds() + seconds; wallSeconds() < end;) {
        for (int turn = 0; turn < 10000; ++turn) __asm__ volatile("");
    }
    *total += cpuSeconds() - start;
}

ROUTINE static void firstPart(double seconds) {
    spinFor(seconds, &early);
}

ROUTINE static void secondPart(double seconds) {
    spinFor(seconds, &late);
}

static void repeat(int bursts, long period, double length) {
    struct timespec next;
    clock_gettime(CLOCK_MONOTONIC_COARSE, &next);  // the time of the last tick
    for (int burst = 0; burst < bursts; ++burst) {
        next.tv_nsec += period;
        next.tv_sec += next.tv_nsec / 1000000000;
        next.tv_nsec %= 1000000000;
        EXPECT(clock_nanosleep(CLOCK_MONOTONIC, TIMER_ABSTIME, &next, NULL) == 0);
        firstPart(0.7 * length);
        secondPart(0.3 * length);
    }
    tell("cpu", "firstPart", early);
    tell("cpu", "secondPart", late);
}

static void inStep(void) {
    repeat(200, 20000000, 0.013);
}

static void inBursts(void) {
    repeat(1100, 4000000, 0.002);
}

MAIN_WITH_MODES(MODE(inStep), MODE(inBursts))
