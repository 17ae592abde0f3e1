// Two spinners share one processor, so each waits about as long as it runs. A third thread sleeps,
// and a fourth alternates. Each tells its states from the kernel's own accounts, under its name.
#include <sched.h>

#include "truth.h"

static void tellStates(const char* name, double start) {
    const double running = cpuSeconds();
    const double lifetime = wallSeconds() - start;
    unsigned long long delay = 0;
    FILE* accounts = fopen("/proc/thread-self/schedstat", "r");
    EXPECT(accounts != NULL && fscanf(accounts, "%*u %llu", &delay) == 1);
    fclose(accounts);

    tell("lifetime", name, lifetime);
    tell("running", name, running);
    tell("waiting", name, (double)delay / 1e9);
    tell("blocked", name, lifetime - running - (double)delay / 1e9);
}

static void spin(void) {
    SPIN(0.4);
}

static void doze(void) {
    usleep(700000);
}

static void alternate(void) {
    for (int i = 0; i < 10; ++i) {
        SPIN(0.02);
        usleep(30000);
    }
}

struct Life {
    const char* name;
    void (*live)(void);
    double start;
    pthread_t thread;
};

static void* live(void* argument) {
    const struct Life* life = argument;
    pthread_setname_np(pthread_self(), life->name);
    life->live();
    tellStates(life->name, life->start);
    return NULL;
}

int main(void) {
    cpu_set_t one;
    CPU_ZERO(&one);
    CPU_SET(sched_getcpu(), &one);
    EXPECT(sched_setaffinity(0, sizeof one, &one) == 0);

    struct Life lives[] = {{.name = "first", .live = spin},
                           {.name = "second", .live = spin},
                           {.name = "sleeper", .live = doze},
                           {.name = "alternator", .live = alternate}};
    const size_t count = sizeof lives / sizeof *lives;
    for (size_t i = 0; i < count; ++i) {
        lives[i].start = wallSeconds();
        EXPECT(pthread_create(&lives[i].thread, NULL, live, &lives[i]) == 0);
    }
    for (size_t i = 0; i < count; ++i) joinThread(lives[i].thread);
    return 0;
}
