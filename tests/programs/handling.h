// For the programs that have handlers and timers.
#pragma once

#include <signal.h>
#include <sys/time.h>

#include "truth.h"

static inline void handle(int number, void (*handler)(int, siginfo_t*, void*), int flags) {
    const struct sigaction action = {.sa_sigaction = handler, .sa_flags = SA_SIGINFO | flags};
    EXPECT(sigaction(number, &action, NULL) == 0);
}

static inline void repeatTimer(int which, long microseconds) {
    const struct itimerval period = {{0, microseconds}, {0, microseconds}};
    EXPECT(setitimer(which, &period, NULL) == 0);
}
