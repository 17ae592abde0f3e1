// Two threads that never show the same deep stack twice, for as many seconds as the argument says.
// This is the worst case for a collector's memory.
#include <pthread.h>
#include <stdlib.h>
#include <time.h>

enum { depth = 400 };

static time_t deadline;
static __thread volatile unsigned sink;

// The stores keep the calls apart, so that each has a return address of its own.
__attribute__((noinline)) static void wander(int left, unsigned* seed) {
    if (left == 0) {
        for (unsigned i = 0; i < 100000; ++i) sink = i;
    } else if (rand_r(seed) % 2 == 0) {
        wander(left - 1, seed);
        sink = 1;
    } else {
        wander(left - 1, seed);
        sink = 2;
    }
}

static void* keepWandering(void* seed) {
    while (time(NULL) < deadline) wander(depth, seed);
    return NULL;
}

int main(int argc, char** argv) {
    if (argc != 2) return 2;
    deadline = time(NULL) + strtol(argv[1], NULL, 10);
    unsigned seeds[] = {1, 2};
    pthread_t other;
    if (pthread_create(&other, NULL, keepWandering, &seeds[1]) != 0) return 1;
    keepWandering(&seeds[0]);
    return pthread_join(other, NULL);
}
