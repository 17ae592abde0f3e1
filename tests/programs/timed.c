// Runs a command, and tells the totals that `time` would give for both of them.
#include <sys/resource.h>

#include "truth.h"

static void tellUsage(int who) {
    struct rusage usage;
    EXPECT(getrusage(who, &usage) == 0);
    tell("total", "user", (double)usage.ru_utime.tv_sec + (double)usage.ru_utime.tv_usec / 1e6);
    tell("total", "system", (double)usage.ru_stime.tv_sec + (double)usage.ru_stime.tv_usec / 1e6);
}

int main(int argc, char** argv) {
    EXPECT(argc > 1);
    const double start = wallSeconds();
    const pid_t child = fork();
    if (child == 0) {
        execvp(argv[1], argv + 1);
        _exit(127);
    }
    const int status = waitStatus(child);
    tell("total", "wall", wallSeconds() - start);
    tellUsage(RUSAGE_CHILDREN);
    tellUsage(RUSAGE_SELF);
    return status == 0 ? 0 : 1;
}
