// Routines that the loader, the linker or the kernel has a hand in.
#include <signal.h>
#include <sys/syscall.h>

#include "entries.h"

ROUTINE static long chosen(long value) {
    ENTERED();
    return value + 1;
}

// It runs before the program is relocated, so it cannot tell of that.
__attribute__((used)) static long (*choose(void))(long) {
    return chosen;
}
long indirect(long value) __attribute__((ifunc("choose")));

__attribute__((target_clones("avx2", "default"))) long cloned(long value) {
    tell("count", "cloned", 1);
    return value * sink;
}

__attribute__((constructor)) ROUTINE static void constructs(void) {
    ENTERED();
}

__attribute__((destructor)) ROUTINE static void destroys(void) {
    ENTERED();
}

__attribute__((naked, noinline, no_instrument_function)) static long naked(
    __attribute__((unused)) long value) {
    __asm__("lea 7(%rdi), %rax; ret");
}

_Thread_local long perThread = 5;
static _Thread_local long ownPerThread = 7;

ROUTINE static void* usesThreadsOwn(void* unused) {
    ENTERED();
    ownPerThread += chosen(perThread++);
    printf("%ld %ld\n", perThread, ownPerThread);
    return unused;
}

INLINED long systemCall(long number, long first, long second, long third) {
    __asm__ volatile("syscall"
                     : "+a"(number)
                     : "D"(first), "S"(second), "d"(third)
                     : "rcx", "r11", "memory");
    return number;
}

// Little more than the instruction.
ROUTINE static long onlyCallsKernel(void) {
    return systemCall(SYS_getppid, 0, 0, 0);
}

ROUTINE static void handles(int signal) {
    ENTERED();
    sink += signal;
}

ROUTINE static void callsKernel(int turns) {
    ENTERED();
    while (turns-- > 0) {
        systemCall(SYS_write, STDOUT_FILENO, (long)"direct\n", 7);
        systemCall(SYS_kill, systemCall(SYS_getpid, 0, 0, 0), SIGUSR1, 0);
    }
}

int main(void) {
    ENTERED();
    signal(SIGUSR1, handles);
    for (int turn = 0; turn < 3; ++turn) {
        printf("%ld %ld %ld\n", indirect(turn), cloned(turn), naked(turn));
        usesThreadsOwn(NULL);
        joinThread(startThread(usesThreadsOwn));
        EXPECT(onlyCallsKernel() == getppid());
        callsKernel(turn);
    }
    tell("count", "choose", 1);
    tell("count", "naked", 3);
    tell("count", "onlyCallsKernel", 3);
    return 0;
}
