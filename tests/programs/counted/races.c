// Many threads and processes pass through one loop.
#include <signal.h>

#include "../modes.h"

static _Thread_local volatile long sum;

ROUTINE static void tick(long amount) {
    sum += amount;  // the hot line
}

ROUTINE static void loop(long turns) {
    for (long turn = 0; turn < turns; ++turn) tick(turn);
    tell("count", "tick", (double)turns);
    tell("count", "loop", 1);
}

static pthread_barrier_t startingLine;

static void* race(void* unused) {
    pthread_barrier_wait(&startingLine);
    loop(2000000);
    return unused;
}

static void inEightThreads(void) {
    pthread_t threads[8];
    pthread_barrier_init(&startingLine, NULL, 8);
    for (int i = 0; i < 8; ++i) threads[i] = startThread(race);
    for (int i = 0; i < 8; ++i) joinThread(threads[i]);
}

static void* sprint(void* unused) {
    loop(7);
    return unused;
}

static void inShortThreads(void) {
    for (int round = 0; round < 500; ++round) {
        pthread_t threads[4];
        for (int i = 0; i < 4; ++i) threads[i] = startThread(sprint);
        for (int i = 0; i < 4; ++i) joinThread(threads[i]);
    }
}

static void once(void) {
    loop(100);
}

// A child must neither repeat its parent's counts nor lose its own, however it ends.
static void acrossForks(void) {
    loop(1000);
    for (int ending = 0; ending < 4; ++ending) {
        const pid_t child = fork();
        loop(300000);
        if (child == 0) {
            if (ending == 0) raise(SIGKILL);
            if (ending == 1) execl(arguments[0], arguments[0], "once", NULL);
            if (ending == 2) joinThread(startThread(sprint));
            _exit(0);
        }
        printf("status %d\n", waitStatus(child));
    }
}

MAIN_WITH_MODES(MODE(inEightThreads), MODE(inShortThreads), MODE(once), MODE(acrossForks))
