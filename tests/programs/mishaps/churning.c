// `churning ROUNDS PLUGIN` is at all times in the midst of something that needs a collector: each
// round makes threads and processes, loads a library, fills a ring, and execs the next round.
// Every process calls tick 1000 times. The last prints "churned", and ends with 7.
#include <signal.h>
#include <spawn.h>

#include "../plugin_host.h"

static char** arguments;
static volatile sig_atomic_t signals;

ROUTINE static void tick(void) {
    __asm__ volatile("");
}

static void countSignal(int number) {
    (void)number;
    ++signals;
}

ROUTINE static void* makeCalls(void* unused) {
    for (int i = 0; i < 2000; ++i) getppid();
    return unused;
}

ROUTINE static void* loadPlugin(void* unused) {
    visitPlugin(arguments[2], 0.0005);
    return unused;
}

ROUTINE static void startChildren(void) {
    char* words[] = {arguments[0], NULL};
    pid_t spawned = 0;
    EXPECT(posix_spawn(&spawned, words[0], NULL, NULL, words, environ) == 0);
    const pid_t forked = fork();
    if (forked == 0) {
        // An exec that fails after the collector has taken hold.
        execl("/", "/", NULL);
        _exit(errno == EACCES ? 5 : 6);
    }
    EXPECT(waitStatus(spawned) == 0 && waitStatus(forked) == 5 << 8);
}

ROUTINE static void* startNextRound(void* unused) {
    char rounds[16];
    snprintf(rounds, sizeof rounds, "%d", atoi(arguments[1]) - 1);
    EXPECT(execl(arguments[0], arguments[0], rounds, arguments[2], NULL) == 0);
    return unused;
}

int main(int argc, char** argv) {
    arguments = argv;
    for (int i = 0; i < 1000; ++i) tick();
    if (argc == 1) return 0;
    const int rounds = atoi(argv[1]);
    if (rounds == 0) {
        puts("churned");
        return 7;
    }
    signal(SIGUSR1, countSignal);
    const pthread_t threads[] = {startThread(makeCalls), startThread(loadPlugin)};
    raise(SIGUSR1);
    joinThread(threads[1]);
    startChildren();
    joinThread(threads[0]);
    EXPECT(signals == 1);
    printf("round %d\n", rounds);
    fflush(stdout);
    rounds % 2 == 0 ? startNextRound(NULL) : joinThread(startThread(startNextRound));
}
