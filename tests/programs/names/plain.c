// Routines that the optimiser inlines, clones and splits. A comment such as "@leaf" marks a line
// that the tests look up.
#include <stdio.h>
#include <stdlib.h>

#include "shared.h"

static inline __attribute__((always_inline)) void leaf(int count) {  // @leaf
    sink = count * 3;                                                // @leaf-body
}

static inline __attribute__((always_inline)) void middle(int count) {
    sink = 1;
    leaf(count);  // @calls-leaf
    sink = 2;
}

__attribute__((noinline)) void outer(int count) {  // @outer
    middle(count);                                 // @calls-middle
    sink = 4;
}

static __attribute__((noinline)) int cloned(int count, int step) {
    for (int i = 0; i < count; i += step) sink = i;
    return sink;
}

__attribute__((cold, noinline)) static void complain(void) {
    puts("too many");
}

__attribute__((noinline)) void withColdPart(int count) {
    if (count > 1000) {
        complain();
        abort();
    }
    sink = count;
}

// Longer than all that precedes the code in the file. Once the linker drops it, its description
// starts at address 0 and reaches over the live routines.
void dropped(void) {
    sink = 5;
    __asm__ volatile(".fill 32768, 1, 0x90");  // @dropped
    sink = 6;
}

int main(int argc, char** argv) {
    (void)argv;
    outer(argc);
    withColdPart(argc);
    shared(argc);
    return cloned(argc, 7) + cloned(argc + 1, 7) + fromOtherUnit(argc) == 0;
}
