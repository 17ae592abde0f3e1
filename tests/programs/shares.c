// Known shares of user code, system calls, deep recursion and sleep.
#include <fcntl.h>
#include <sys/resource.h>

#include "truth.h"

ROUTINE static void compute(void) {
    SPIN(0.4);  // the hottest line
}

ROUTINE static void callKernel(void) {
    static char buffer[1 << 20];
    const int zeros = open("/dev/zero", O_RDONLY);
    FOR_CPU_SECONDS(0.3) EXPECT(read(zeros, buffer, sizeof buffer) == sizeof buffer);
    close(zeros);
}

ROUTINE static void descend(int depth) {
    if (depth > 0) {
        descend(depth - 1);
    } else {
        SPIN(0.2);
    }
}

ROUTINE static void recurse(void) {
    descend(1000);
}

ROUTINE static void rest(void) {
    EXPECT(usleep(300000) == 0);
}

ROUTINE static void measure(const char* name, void (*routine)(void)) {
    const double cpu = cpuSeconds();
    const double wall = wallSeconds();
    routine();
    tell("cpu", name, cpuSeconds() - cpu);
    tell("elapsed", name, wallSeconds() - wall);
    printf("%s is done\n", name);
}

int main(void) {
    measure("compute", compute);
    measure("callKernel", callKernel);
    measure("rest", rest);
    measure("recurse", recurse);

    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    tell("total", "system", (double)usage.ru_stime.tv_sec + (double)usage.ru_stime.tv_usec / 1e6);
    tell("cpu", "main", cpuSeconds());
    return 0;
}
