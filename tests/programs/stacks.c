// Stacks that a profiler cannot copy whole, with no frame pointers to follow.
#include "modes.h"

ROUTINE static void atTheBottom(void) {
    tell("cpu", "main", phase);
    WORK();
}

ROUTINE static void underLargeFrame(void) {
    char frame[128 << 10];
    __asm__ volatile("" : : "r"(frame) : "memory");
    atTheBottom();
}

ROUTINE static void descend(int depth) {
    if (depth == 0) {
        atTheBottom();
    } else {
        descend(depth - 1);
    }
}

ROUTINE static void underDeepRecursion(void) {
    tell("cpu", "descend", phase);
    descend(10000);
}

// The compiler describes this frame by an expression, and not by an offset.
ROUTINE static void underRealignedFrame(void) {
    char aligned[64] __attribute__((aligned(256)));
    char sized[strlen(arguments[0])];
    __asm__ volatile("" : : "r"(aligned), "r"(sized) : "memory");
    atTheBottom();
}

static int compareSlowly(const void* left, const void* right) {
    atTheBottom();
    return *(const int*)left - *(const int*)right;
}

ROUTINE static void underLibraryCallback(void) {
    int pair[] = {2, 1};
    qsort(pair, 2, sizeof *pair, compareSlowly);
}

MAIN_WITH_MODES(MODE(underLargeFrame), MODE(underDeepRecursion), MODE(underRealignedFrame),
                MODE(underLibraryCallback))
