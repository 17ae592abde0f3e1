// The ways in which C gets to the middle of a routine.
#include <setjmp.h>

#include "entries.h"

static const unsigned char script[] = {0, 1, 2, 1, 3, 2, 0, 3, 1, 2, 4};

ROUTINE static long next(long value) {
    ENTERED();
    return value + sink % 3 + 1;
}

// Some labels lie a few bytes after a call, and the code before them runs into them.
#define OPERATIONS(go)     \
    go;                    \
    calls:                 \
    value = next(value);   \
    doubles:               \
    value += value;        \
    go;                    \
    callsTwice:            \
    value = next(next(3)); \
    negates:               \
    value = -value;        \
    go;                    \
    ends:                  \
    return value

ROUTINE static long byLabels(const unsigned char* step, long value) {
    static const void* const labels[] = {&&calls, &&doubles, &&callsTwice, &&negates, &&ends};
    ENTERED();
    OPERATIONS(goto * labels[*step++]);
}

ROUTINE static long byLabelsOnStack(const unsigned char* step, long value) {
    const void* volatile labels[] = {&&calls, &&doubles, &&callsTwice, &&negates, &&ends};
    ENTERED();
    OPERATIONS(goto * labels[*step++]);
}

#define DISTANCES \
    { &&calls - &&ends, &&doubles - &&ends, &&callsTwice - &&ends, &&negates - &&ends, 0 }

// As GCC's manual advises for shared libraries.
ROUTINE static long byDistances(const unsigned char* step, long value) {
    static const int distances[] = DISTANCES;
    ENTERED();
    OPERATIONS(goto * (&&ends + distances[*step++]));
}

ROUTINE static long byShortDistances(const unsigned char* step, long value) {
    static const short distances[] = DISTANCES;
    ENTERED();
    OPERATIONS(goto * (&&ends + distances[*step++]));
}

#define FOUR(kind)                                                  \
    case (kind): value = next(value); __attribute__((fallthrough)); \
    case (kind) + 1: value += (kind); __attribute__((fallthrough)); \
    case (kind) + 2: value ^= sink; break;                          \
    case (kind) + 3: return value - (kind);
#define SIXTEEN(kind) FOUR(kind) FOUR((kind) + 4) FOUR((kind) + 8) FOUR((kind) + 12)
#define SIXTY_FOUR(kind) \
    SIXTEEN(kind) SIXTEEN((kind) + 16) SIXTEEN((kind) + 32) SIXTEEN((kind) + 48)

ROUTINE static long bySwitch(int kind, long value) {
    ENTERED();
    switch (kind) {
        SIXTY_FOUR(0)
        SIXTY_FOUR(64) SIXTY_FOUR(128) SIXTY_FOUR(192) default : __builtin_unreachable();
    }
    return value * 3;
}

ROUTINE static long byAsmGoto(long value) {
    ENTERED();
    __asm__ goto("test $1, %0; jnz %l1" : : "r"(value) : "cc" : odd);
    value = next(value);
odd:
    return value + 1;
}

static jmp_buf landing;
static void* builtinLanding[5];

ROUTINE static void leaves(int byBuiltin) {
    ENTERED();
    if (byBuiltin) __builtin_longjmp(builtinLanding, 1);
    longjmp(landing, 1);
}

ROUTINE static long bySetjmp(void) {
    ENTERED();
    if (setjmp(landing) == 0) leaves(0);
    return next(1);
}

ROUTINE static long byBuiltinSetjmp(void) {
    ENTERED();
    if (__builtin_setjmp(builtinLanding) == 0) leaves(1);
    return next(2);
}

ROUTINE static long apply(long (*routine)(long), long value) {
    ENTERED();
    return routine(value) + 1;
}

#ifndef __clang__
// Its address is that of a trampoline on the stack.
ROUTINE static long byNestedRoutine(long limit) {
    __label__ tooLarge;
    ROUTINE long nested(long value) {
        if (value > limit) goto tooLarge;
        return value + limit;
    }
    ENTERED();
    limit = apply(nested, 2);
tooLarge:
    return limit;
}
#endif

// Split stacks need more for it.
ROUTINE static long descends(int depth) {
    volatile char frame[4000];
    ENTERED();
    frame[depth] = (char)depth;
    return depth == 0 ? 0 : descends(depth - 1) + frame[depth];
}

int main(void) {
    ENTERED();
    for (int turn = 0; turn < 3; ++turn) {
        sink = turn;
        printf("%ld %ld\n", byLabels(script, turn), byLabelsOnStack(script, turn));
        printf("%ld %ld\n", byDistances(script, turn), byShortDistances(script, turn));
        printf("%ld %ld %ld\n", byAsmGoto(turn), bySetjmp(), byBuiltinSetjmp());
        printf("%ld %ld\n", apply(next, turn), descends(40));
#ifndef __clang__
        printf("%ld\n", byNestedRoutine(turn));
#endif
    }
    for (int kind = 0; kind < 256; ++kind) printf("%ld\n", bySwitch(kind, kind));
    return 0;
}
