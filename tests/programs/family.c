// Work that is spread over threads, processes, programs and libraries.
#include "modes.h"
#include "plugin_host.h"

ROUTINE static void* inFirstThread(void* unused) {
    pthread_setname_np(pthread_self(), "first");
    WORK();
    return unused;
}

ROUTINE static void* inSecondThread(void* unused) {
    pthread_setname_np(pthread_self(), "second");
    WORK();
    WORK();
    return unused;
}

ROUTINE static void threads(void) {
    const pthread_t first = startThread(inFirstThread);
    const pthread_t second = startThread(inSecondThread);
    WORK();
    joinThread(first);
    joinThread(second);
}

static void* briefly(void* unused) {
    SPIN(0.001);
    return unused;
}

ROUTINE static void briefThreads(void) {
    for (int i = 0; i < 500; ++i) joinThread(startThread(briefly));
}

ROUTINE static void mainThreadLeaves(void) {
    startThread(inFirstThread);
    pthread_exit(NULL);
}

ROUTINE static void beforeFork(void) {
    WORK();
}

ROUTINE static void inChild(void) {
    WORK();
}

ROUTINE static void inParent(void) {
    WORK();
}

ROUTINE static void forks(void) {
    beforeFork();
    const pid_t child = fork();
    if (child == 0) {
        inChild();
        _exit(0);
    }
    inParent();
    EXPECT(waitStatus(child) == 0);
}

ROUTINE static void works(void) {
    WORK();
}

// The remaining arguments are the next program.
ROUTINE static void execs(void) {
    WORK();
    execv(arguments[2], arguments + 2);
    EXPECT(0);
}

// The second library takes the addresses that the first has left.
ROUTINE static void loadsPlugins(void) {
    tell("cpu", "inFirstPlugin", 2 * phase);
    tell("cpu", "inSecondPlugin", phase);
    visitPlugin(arguments[2], phase);
    visitPlugin(arguments[3], phase);
    visitPlugin(arguments[2], phase);
}

static pthread_barrier_t workIsDone;

static void* awaitWork(void* unused) {
    pthread_barrier_wait(&workIsDone);
    return unused;
}

ROUTINE static void amongSleepingThreads(void) {
    enum { count = 1000 };
    static pthread_t sleepers[count];
    pthread_barrier_init(&workIsDone, NULL, count + 1);
    for (int i = 0; i < count; ++i) sleepers[i] = startThread(awaitWork);
    works();
    awaitWork(NULL);
    for (int i = 0; i < count; ++i) joinThread(sleepers[i]);
}

MAIN_WITH_MODES(MODE(threads), MODE(briefThreads), MODE(mainThreadLeaves), MODE(forks), MODE(works),
                MODE(execs), MODE(loadsPlugins), MODE(amongSleepingThreads))
