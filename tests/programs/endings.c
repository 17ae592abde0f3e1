// Works, and then ends in one of many ways.
#include <signal.h>

#include "modes.h"

static int* volatile nowhere;

ROUTINE static void beforeTheEnd(void) {
    WORK();
    puts("about to end");
}

ROUTINE static void exitsWith42(void) {
    beforeTheEnd();
    exit(42);
}

ROUTINE static void aborts(void) {
    beforeTheEnd();
    abort();
}

ROUTINE static void faults(void) {
    beforeTheEnd();
    *nowhere = 1;
}

ROUTINE static void faultsWithSignalsBlocked(void) {
    sigset_t all;
    sigfillset(&all);
    sigprocmask(SIG_BLOCK, &all, NULL);
    faults();
}

static void* fault(void* unused) {
    faults();
    return unused;
}

ROUTINE static void faultsInThread(void) {
    joinThread(startThread(fault));
}

static void reportCrash(int number) {
    puts("crash handler");
    raise(number);
}

ROUTINE static void faultsPastHandler(void) {
    const struct sigaction once = {.sa_handler = reportCrash, .sa_flags = SA_RESETHAND};
    sigaction(SIGSEGV, &once, NULL);
    faults();
}

ROUTINE static void fillStack(volatile char* above) {
    volatile char frame[1024];
    frame[0] = above[0];
    if (frame[0] == 0) fillStack(frame);
}

ROUTINE static void overflowsStack(void) {
    char zero = 0;
    beforeTheEnd();
    fillStack(&zero);
}

ROUTINE static void hitsBreakpoint(void) {
    beforeTheEnd();
    __asm__ volatile("int3");
}

ROUTINE static void breaksPipe(void) {
    int ends[2];
    beforeTheEnd();
    EXPECT(pipe(ends) == 0 && close(ends[0]) == 0);
    EXPECT(write(ends[1], "x", 1) == 1);
}

ROUTINE static void isTerminated(void) {
    beforeTheEnd();
    raise(SIGTERM);
}

ROUTINE static void isKilled(void) {
    beforeTheEnd();
    raise(SIGKILL);
}

static void* endProcess(void* unused) {
    (void)unused;
    beforeTheEnd();
    _exit(7);
}

ROUTINE static void exitsFromThread(void) {
    startThread(endProcess);
    for (;;) pause();
}

MAIN_WITH_MODES(MODE(exitsWith42), MODE(aborts), MODE(faults), MODE(faultsWithSignalsBlocked),
                MODE(faultsInThread), MODE(faultsPastHandler), MODE(overflowsStack),
                MODE(hitsBreakpoint), MODE(breaksPipe), MODE(isTerminated), MODE(isKilled),
                MODE(exitsFromThread))
