// For AddressSanitizer, whose leak check stops the program with ptrace.
#include "modes.h"

static void* volatile block;

ROUTINE static void frees(void) {
    block = malloc(1234);
    WORK();
    free(block);
}

// In a thread, so that no stale copy of the pointer stays on a live stack.
static void* lose(void* unused) {
    block = malloc(1234);
    block = NULL;
    return unused;
}

ROUTINE static void leaks(void) {
    joinThread(startThread(lose));
    WORK();
}

MAIN_WITH_MODES(MODE(frees), MODE(leaks))
