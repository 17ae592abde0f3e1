// Plain control flow. A comment tells how often its line runs, or that it never does.
#include <stdio.h>

static volatile int sink;

__attribute__((noinline)) static void leaf(int value) {  // runs 12
    sink += value;                                       // runs 12
}

// clang-format off
__attribute__((noinline)) void unused(void) { sink = -1; }  // never
// clang-format on

__attribute__((noinline)) static int depth(int left) {  // runs 4
    if (left == 0) return 0;
    const int below = depth(left - 1);  // runs 3
    sink += below;
    return below + 1;
}

__attribute__((noinline)) static void choose(int kind) {  // runs 10
    // clang-format off
    switch (kind) {
        case 0: sink += 3; break;      // runs 2
        case 1: sink *= 5; break;      // runs 2
        case 2: sink -= 7; break;      // runs 2
        case 3: sink ^= 11; break;     // runs 2
        case 4: sink |= 13; break;     // runs 2
        case 5: puts("five"); break;   // never
    }
    // clang-format on
}

static void (*volatile indirectly)(int) = leaf;
static volatile int turns = 10;
static volatile int kinds = 5;

int main(int argc, char** argv) {  // runs 1
    for (int turn = 0; turn < turns; ++turn) {
        leaf(turn);            // runs 10
        choose(turn % kinds);  // runs 10
    }
    indirectly(1);  // runs 1
    indirectly(2);
    if (argc > 1) {
        puts(argv[1]);  // never
    }
    printf("%d\n", depth(turns - 7));
    return 0;
}
