// Programs that a test steers while they run.
#include <signal.h>

#include "modes.h"
#include "plugin_host.h"

static int released(void) {
    return access(arguments[2], F_OK) == 0;
}

ROUTINE static void* untilReleased(void* unused) {
    while (!released()) {
        SPIN(0.005);
        usleep(5000);
    }
    return unused;
}

// Everything that needs a collector's help, for a time when there may be none.
ROUTINE static void afterRelease(void) {
    joinThread(startThread(untilReleased));
    visitPlugin(arguments[3], phase);
    EXPECT(system("exit 5") == 5 << 8);
    for (int i = 0; i < 200000; ++i) getppid();
    puts("survived");
}

// Its arguments are a file whose creation releases it, and a plugin.
ROUTINE static void awaitsRelease(void) {
    const pthread_t thread = startThread(untilReleased);
    puts("waiting");
    untilReleased(NULL);
    joinThread(thread);
    afterRelease();
}

ROUTINE static void leavesChildBehind(void) {
    if (fork() != 0) exit(3);
    awaitsRelease();
}

ROUTINE static void echoesLines(void) {
    char line[100];
    WORK();
    printf("terminal %d, foreground %d\n", isatty(STDIN_FILENO), tcgetpgrp(0) == getpgrp());
    while (fgets(line, sizeof line, stdin) != NULL) printf("heard %s", line);
}

// A second delivery of the signal would show in the count.
static volatile sig_atomic_t deliveries;

static void countDelivery(int number) {
    (void)number;
    ++deliveries;
}

ROUTINE static void countsSignals(void) {
    signal(SIGINT, countDelivery);
    signal(SIGQUIT, countDelivery);
    signal(SIGTERM, countDelivery);
    signal(SIGHUP, countDelivery);
    puts("waiting");
    while (deliveries == 0) usleep(1000);
    WORK();
    printf("%d delivered\n", (int)deliveries);
}

MAIN_WITH_MODES(MODE(awaitsRelease), MODE(leavesChildBehind), MODE(echoesLines),
                MODE(countsSignals))
