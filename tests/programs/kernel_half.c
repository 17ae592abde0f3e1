// Spends half of its time in its own code, and half in the kernel on behalf of one routine.
#include <fcntl.h>
#include <sys/mman.h>
#include <sys/syscall.h>

#include "modes.h"

ROUTINE static void inUserCode(void) {
    WORK();
    WORK();
}

ROUTINE static void makeShortCalls(void) {
    for (int i = 0; i < 1000; ++i) syscall(SYS_getppid);
}

// One call outlasts several sampling intervals.
ROUTINE static void makeLongCall(void) {
    static char buffer[4 << 20];
    const int source = open("/dev/urandom", O_RDONLY);
    EXPECT(read(source, buffer, sizeof buffer) > 0);
    close(source);
}

ROUTINE static void takeFaults(void) {
    const size_t size = 4 << 20;
    volatile char* pages =
        mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    EXPECT(pages != MAP_FAILED);
    for (size_t offset = 0; offset < size; offset += 4096) pages[offset] = 1;
    munmap((void*)pages, size);
}

ROUTINE static void split(const char* name, void (*inKernel)(void)) {
    inUserCode();
    const double start = cpuSeconds();
    FOR_CPU_SECONDS(2 * phase) inKernel();
    tell("cpu", name, cpuSeconds() - start);
}

ROUTINE static void inShortCalls(void) {
    split("makeShortCalls", makeShortCalls);
}

ROUTINE static void inLongCalls(void) {
    split("makeLongCall", makeLongCall);
}

ROUTINE static void inPageFaults(void) {
    split("takeFaults", takeFaults);
}

MAIN_WITH_MODES(MODE(inShortCalls), MODE(inLongCalls), MODE(inPageFaults))
