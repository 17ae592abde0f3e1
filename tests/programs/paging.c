// Touches fresh pages of each kind of memory, and tells how many as "truth faults ROUTINE".
#include <fcntl.h>
#include <sys/mman.h>
#include <sys/prctl.h>

#include "modes.h"

static const size_t page = 4096;
static char grid[300 * 4096] __attribute__((aligned(4096)));

static char* freshPages(size_t count) {
    char* const start =
        mmap(NULL, count * page, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    EXPECT(start != MAP_FAILED);
    return start;
}

#define TOUCHER(name)                                              \
    ROUTINE static void name(volatile char* start, size_t count) { \
        for (size_t i = 0; i < count; ++i) start[i * page] = 1;    \
    }
TOUCHER(inHeap)
TOUCHER(inGrid)
TOUCHER(inThread)
TOUCHER(inChild)

#define TOUCH(routine, start, count)       \
    do {                                   \
        routine(start, count);             \
        tell("faults", #routine, (count)); \
    } while (0)

ROUTINE static void inKernel(int zeros, char* start, size_t count) {
    EXPECT(read(zeros, start, count * page) == (ssize_t)(count * page));
}

static void* threadTouches(void* unused) {
    TOUCH(inThread, freshPages(700), 700);
    return unused;
}

static void useSmallPages(void) {
    EXPECT(prctl(PR_SET_THP_DISABLE, 1, 0, 0, 0) == 0);
}

static void touches(void) {
    useSmallPages();
    char* const heap = freshPages(1000);
    const size_t firstPage = (size_t)heap / page;
    tell("page", "heap", (double)firstPage);
    TOUCH(inHeap, heap, 1000);
    TOUCH(inGrid, grid, 300);
    inKernel(open("/dev/zero", O_RDONLY), freshPages(50), 50);
    joinThread(startThread(threadTouches));
    const pid_t child = fork();
    if (child == 0) {
        inChild(NULL, 0);  // its code is not yet mapped in a child
        TOUCH(inChild, freshPages(200), 200);
        _exit(0);
    }
    EXPECT(waitStatus(child) == 0);
}

// Long enough to be sampled.
static void touchesForLong(void) {
    useSmallPages();
    char* const heap = freshPages(1000);
    FOR_CPU_SECONDS(phase) {
        TOUCH(inHeap, heap, 1000);
        EXPECT(madvise(heap, 1000 * page, MADV_DONTNEED) == 0);
    }
}

MAIN_WITH_MODES(MODE(touches), MODE(touchesForLong))
