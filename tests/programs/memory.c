// Locks, limits, moves and writes the memory that a profiler shares with it.
#include <stdint.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/syscall.h>

#include "modes.h"
#include "plugin_host.h"

ROUTINE static void* inThread(void* unused) {
    WORK_BRIEFLY();
    return unused;
}

static int isResident(void* page) {
    unsigned char state = 0;
    return mincore(page, 1, &state) == 0 && (state & 1) != 0;
}

// As a real-time program does, under the usual limit of 8 MB or as root.
ROUTINE static void locksItAll(void) {
    char* before = mmap(NULL, 4096, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    EXPECT(mlockall(MCL_CURRENT | MCL_FUTURE) == 0);
    char* after = mmap(NULL, 4096, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    EXPECT(isResident(before) && isResident(after));
    runOnSmallStack(inThread);
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    EXPECT(usage.ru_maxrss < 32 << 10);
    EXPECT(munlockall() == 0);
}

// As a judge of contest entries does.
ROUTINE static void limitsItsAddressSpace(void) {
    EXPECT(setrlimit(RLIMIT_AS, &(struct rlimit){64 << 20, 64 << 20}) == 0);
    void* volatile block = malloc(32 << 20);
    EXPECT(block != NULL);
    runOnSmallStack(inThread);
    block = malloc(32 << 20);
    EXPECT(block == NULL);
    struct rlimit now;
    EXPECT(getrlimit(RLIMIT_AS, &now) == 0 && now.rlim_cur == 64 << 20 && now.rlim_max == 64 << 20);
    EXPECT(system("ulimit -v; ulimit -Hv") == 0);
}

ROUTINE static void forbidsNewCode(void) {
    enum { denyWriteAndExecute = 65 };  // PR_SET_MDWE, from Linux 6.3
    WORK_BRIEFLY();
    prctl(denyWriteAndExecute, 1, 0, 0, 0);
    visitPlugin(arguments[2], 0);
    EXPECT(system("exit 5") == 5 << 8);
}

extern char textEnd[] __asm__("etext");
extern char textStart[] __asm__("_init");

// As servers do, to have it on huge pages.
ROUTINE static void movesItsCode(void) {
    char* start = (char*)((uintptr_t)textStart & -4096);
    const size_t size = (textEnd - start + 4095) & -4096;
    char* copy = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    memcpy(copy, start, size);
    EXPECT(mprotect(copy, size, PROT_READ | PROT_EXEC) == 0);
    EXPECT(mremap(copy, size, size, MREMAP_MAYMOVE | MREMAP_FIXED, start) == start);
    runOnSmallStack(inThread);
}

typedef long (*Caller)(long number, long first, long second, long third, long fourth);

// A routine like syscall(2) that no file holds, made executable afterwards.
static Caller compileCaller(void) {
    extern const char callerStart[], callerEnd[];
    __asm__(
        ".pushsection .rodata; callerStart: mov %rdi, %rax; mov %rsi, %rdi; mov %rdx, %rsi;"
        "mov %rcx, %rdx; mov %r8, %r10; syscall; ret; callerEnd: .popsection");
    void* code = mmap(NULL, 4096, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    memcpy(code, callerStart, callerEnd - callerStart);
    EXPECT(mprotect(code, 4096, PROT_READ | PROT_EXEC) == 0);
    return (Caller)code;
}

ROUTINE static void callsFromItsOwnCode(void) {
    const Caller call = compileCaller();
    for (int i = 0; i < 20; ++i) {
        SPIN(0.002);
        EXPECT(call(SYS_poll, 0, 0, 1, 0) == 0);
    }
    const long child = call(SYS_fork, 0, 0, 0, 0);
    if (child == 0) {
        char* const words[] = {"sh", "-c", "exit 5", NULL};
        EXPECT(system("exit 4") == 4 << 8);
        call(SYS_execve, (long)"/bin/sh", (long)words, (long)environ, 0);
    }
    EXPECT(waitStatus((pid_t)child) == 5 << 8);
}

ROUTINE static void reservesTerabytes(void) {
    const size_t size = 1UL << 44;
    char* space = mmap(NULL, size, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    EXPECT(space != MAP_FAILED);
    EXPECT(sbrk(1 << 30) != (void*)-1);
    visitPlugin(arguments[2], 0);
    runOnSmallStack(inThread);
    EXPECT(munmap(space, size) == 0);
}

// The kernel writes every page of shared memory to a core file, unless it is told not to.
ROUTINE static void wouldLeaveSmallCore(void) {
    runOnSmallStack(inThread);
    FILE* mappings = fopen("/proc/self/smaps", "r");
    long kilobytes = 0;
    for (char line[512]; fgets(line, sizeof line, mappings) != NULL;) {
        sscanf(line, "Size: %ld", &kilobytes);
        const int isShared = strncmp(line, "VmFlags:", 8) == 0 && strstr(line, " sh ") != NULL;
        if (isShared && kilobytes > 100) EXPECT(strstr(line, " dd ") != NULL);
    }
}

ROUTINE static void afterReloading(void) {
    WORK_BRIEFLY();
}

ROUTINE static void reloadsOften(void) {
    for (int i = 0; i < 300; ++i) visitPlugin(arguments[2], 0);
    afterReloading();
}

MAIN_WITH_MODES(MODE(locksItAll), MODE(limitsItsAddressSpace), MODE(forbidsNewCode),
                MODE(movesItsCode), MODE(callsFromItsOwnCode), MODE(reservesTerabytes),
                MODE(wouldLeaveSmallCore), MODE(reloadsOften))
