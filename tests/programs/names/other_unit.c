#include "shared.h"

volatile int sink;

// Taking its address makes a copy of the routine that is not inlined.
static void (*volatile indirectly)(int) = shared;

int fromOtherUnit(int count) {
    indirectly(count);
    return sink;
}

// A routine of one byte, and then code that no symbol covers.
__asm__(
    ".pushsection .text.tiny, \"axR\", @progbits\n"
    ".globl tiny\n"
    ".type tiny, @function\n"
    "tiny: ret\n"
    ".size tiny, 1\n"
    ".fill 15, 1, 0xcc\n"
    ".popsection\n");
