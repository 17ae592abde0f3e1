// Uses signals and timers as a profiler would like to.
#include <signal.h>
#include <stdint.h>
#include <sys/signalfd.h>
#include <sys/syscall.h>
#include <sys/time.h>
#include <ucontext.h>

#include "handling.h"
#include "modes.h"

static volatile sig_atomic_t received;
static volatile sig_atomic_t lastCode;
static volatile uintptr_t lastPc;

static void note(int number, siginfo_t* details, void* context) {
    (void)number;
    ++received;
    lastCode = details->si_code;
    lastPc = ((ucontext_t*)context)->uc_mcontext.gregs[REG_RIP];
}

extern const char textEnd[] __asm__("etext");
extern const char textStart[] __asm__("__executable_start");

// A program that profiles itself must find its own code under every signal.
ROUTINE static void profilesItself(void) {
    const double start = cpuSeconds();
    handle(SIGPROF, note, 0);
    repeatTimer(ITIMER_PROF, 5000);
    for (int seen = 1; seen <= 40; ++seen) {
        const int before = received;
        while (received == before) continue;
        EXPECT(lastCode == SI_KERNEL);
        if (seen > 1) EXPECT(lastPc >= (uintptr_t)textStart && lastPc < (uintptr_t)textEnd);
    }
    repeatTimer(ITIMER_PROF, 0);
    tell("cpu", __func__, cpuSeconds() - start);
}

ROUTINE static void handlesTraps(void) {
    handle(SIGTRAP, note, 0);
    for (int i = 0; i < 1000; ++i) {
        uintptr_t after;
        __asm__ volatile("lea 1f(%%rip), %0; int3; 1:" : "=r"(after) : : "memory");
        EXPECT(lastPc == after);
        raise(SIGTRAP);
        EXPECT(lastCode == SI_TKILL);
    }
    WORK();
    printf("%d traps\n", (int)received);
}

static int alarmPipe[2];

static void feedAtFifth(int number, siginfo_t* details, void* context) {
    note(number, details, context);
    if (received == 5) EXPECT(write(alarmPipe[1], "x", 1) == 1);
}

ROUTINE static void handlesAlarms(void) {
    char byte;
    EXPECT(pipe(alarmPipe) == 0);
    handle(SIGALRM, feedAtFifth, SA_RESTART);
    repeatTimer(ITIMER_REAL, 2000);
    EXPECT(read(alarmPipe[0], &byte, 1) == 1 && received >= 5);
    handle(SIGALRM, note, 0);
    EXPECT(read(alarmPipe[0], &byte, 1) == -1 && errno == EINTR);
    WORK();
    repeatTimer(ITIMER_REAL, 0);
}

// Signals land on every instruction around a system call, and none may lose or repeat the call.
ROUTINE static void callsUnderSignalStorm(void) {
    int ends[2];
    EXPECT(pipe(ends) == 0);
    handle(SIGALRM, note, SA_RESTART);
    repeatTimer(ITIMER_REAL, 100);
    for (unsigned sent = 0; sent < 200000; ++sent) {
        unsigned back = 0;
        EXPECT(write(ends[1], &sent, sizeof sent) == sizeof sent);
        EXPECT(read(ends[0], &back, sizeof back) == sizeof back && back == sent);
    }
    repeatTimer(ITIMER_REAL, 0);
    EXPECT(received > 0);
    tell("cpu", __func__, cpuSeconds());
}

ROUTINE static void hasCpuTimer(void) {
    struct sigevent event = {.sigev_notify = SIGEV_SIGNAL, .sigev_signo = SIGRTMIN};
    const struct itimerspec once = {{0, 0}, {0, (long)(phase / 4 * 1e9)}};
    timer_t timer;
    handle(SIGRTMIN, note, 0);
    EXPECT(timer_create(CLOCK_THREAD_CPUTIME_ID, &event, &timer) == 0);
    EXPECT(timer_settime(timer, 0, &once, NULL) == 0);
    WORK();
    EXPECT(received == 1 && lastCode == SI_TIMER);
    EXPECT(timer_delete(timer) == 0);
}

// The bare calls, because libc would leave its own two signals out of the set.
ROUTINE static void blocksEverySignal(void) {
    const uint64_t all = ~0ULL;
    const struct timespec brief = {0, 1000000};
    uint64_t set = 0;
    struct signalfd_siginfo details;
    EXPECT(syscall(SYS_rt_sigprocmask, SIG_SETMASK, &all, NULL, sizeof all) == 0);
    const int queue = (int)syscall(SYS_signalfd4, -1, &all, sizeof all, SFD_NONBLOCK);
    WORK();
    EXPECT(syscall(SYS_rt_sigpending, &set, sizeof set) == 0 && set == 0);
    EXPECT(read(queue, &details, sizeof details) == -1 && errno == EAGAIN);
    EXPECT(syscall(SYS_rt_sigtimedwait, &all, NULL, &brief, sizeof all) == -1 && errno == EAGAIN);
    EXPECT(syscall(SYS_rt_sigprocmask, SIG_BLOCK, NULL, &set, sizeof set) == 0);
    printf("mask %llx\n", (unsigned long long)set);
}

ROUTINE static void ignoresEverySignal(void) {
    const struct {
        void (*handler)(int);
        uint64_t flags, restorer, mask;
    } ignore = {SIG_IGN, 0, 0, 0};
    for (int number = 1; number <= 64; ++number) {
        syscall(SYS_rt_sigaction, number, &ignore, NULL, sizeof ignore.mask);
    }
    WORK();
}

static char signalStack[1 << 16];

ROUTINE static void onSignalStack(int number, siginfo_t* details, void* context) {
    stack_t current;
    note(number, details, context);
    EXPECT((char*)&current > signalStack && (char*)&current < signalStack + sizeof signalStack);
    EXPECT(sigaltstack(NULL, &current) == 0 && current.ss_flags == SS_ONSTACK);
    EXPECT(((ucontext_t*)context)->uc_stack.ss_sp == signalStack);
    WORK();
}

ROUTINE static void hasSignalStack(void) {
    const stack_t own = {.ss_sp = signalStack, .ss_size = sizeof signalStack};
    stack_t before;
    EXPECT(sigaltstack(&own, &before) == 0 && before.ss_flags == SS_DISABLE);
    handle(SIGUSR1, onSignalStack, SA_ONSTACK);
    tell("cpu", __func__, phase);
    raise(SIGUSR1);
    EXPECT(received == 1);
}

ROUTINE static void suspendsWithMask(void) {
    sigset_t wanted, none, after;
    sigemptyset(&none);
    sigemptyset(&wanted);
    sigaddset(&wanted, SIGUSR1);
    handle(SIGUSR1, note, 0);
    sigprocmask(SIG_BLOCK, &wanted, NULL);
    raise(SIGUSR1);
    WORK();
    EXPECT(received == 0);
    EXPECT(sigsuspend(&none) == -1 && errno == EINTR && received == 1);
    sigprocmask(SIG_BLOCK, NULL, &after);
    EXPECT(sigismember(&after, SIGUSR1) && !sigismember(&after, SIGUSR2));
}

ROUTINE static void passesBadPointers(void) {
    const long bad = 8;
    EXPECT(syscall(SYS_rt_sigaction, SIGUSR1, bad, NULL, 8) == -1 && errno == EFAULT);
    EXPECT(syscall(SYS_rt_sigaction, 99, NULL, NULL, 8) == -1 && errno == EINVAL);
    EXPECT(syscall(SYS_rt_sigprocmask, SIG_BLOCK, bad, NULL, 8) == -1 && errno == EFAULT);
    EXPECT(syscall(SYS_rt_sigsuspend, bad, 8) == -1 && errno == EFAULT);
    EXPECT(syscall(SYS_sigaltstack, bad, NULL) == -1 && errno == EFAULT);
    EXPECT(syscall(SYS_pselect6, 0, NULL, NULL, NULL, NULL, bad) == -1 && errno == EFAULT);
    EXPECT(syscall(SYS_execve, bad, NULL, NULL) == -1 && errno == EFAULT);
    WORK();
}

MAIN_WITH_MODES(MODE(profilesItself), MODE(handlesTraps), MODE(handlesAlarms),
                MODE(callsUnderSignalStorm), MODE(hasCpuTimer), MODE(blocksEverySignal),
                MODE(ignoresEverySignal), MODE(hasSignalStack), MODE(suspendsWithMask),
                MODE(passesBadPointers))
