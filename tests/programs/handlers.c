// Does all that sigaction(2) and signal(7) allow with a handler and its context.
#include <fcntl.h>
#include <setjmp.h>
#include <signal.h>
#include <stdint.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/signalfd.h>
#include <sys/syscall.h>
#include <sys/time.h>
#include <ucontext.h>
#include <xmmintrin.h>

#include "handling.h"
#include "modes.h"

static volatile sig_atomic_t received;
static sigjmp_buf escape;

static void count(int number, siginfo_t* details, void* context) {
    (void)number, (void)details, (void)context;
    ++received;
}

static void jumpOut(int number, siginfo_t* details, void* context) {
    count(number, details, context);
    siglongjmp(escape, 1);
}

static void describe(int number, siginfo_t* details, void* context) {
    const ucontext_t* interrupted = context;
    sigset_t now;
    sigprocmask(SIG_BLOCK, NULL, &now);
    const stack_t stack = interrupted->uc_stack;  // without one, its flags are an ancestor's
    printf("signal %d, code %d, value %d, blocks %lx, blocked %lx, stack flags %x and size %zu\n",
           number, details->si_code, details->si_code == SI_QUEUE ? details->si_int : 0,
           now.__val[0], interrupted->uc_sigmask.__val[0],
           stack.ss_size != 0 ? (unsigned)stack.ss_flags : 0, stack.ss_size);
}

static void useSignalStack(int flags) {
    enum { size = 1 << 16 };
    const stack_t stack = {.ss_sp = malloc(size), .ss_flags = flags, .ss_size = size};
    EXPECT(sigaltstack(&stack, NULL) == 0);
}

ROUTINE static void queuesInOrder(void) {
    const int numbers[] = {SIGRTMIN + 1, SIGUSR2, SIGRTMIN, SIGSEGV, SIGTRAP, SIGUSR1, SIGRTMIN};
    sigset_t all, before, pending;
    sigfillset(&all);
    sigprocmask(SIG_BLOCK, &all, &before);
    for (int i = 0; i < 7; ++i) {
        const struct sigaction action = {
            .sa_sigaction = describe, .sa_mask = all, .sa_flags = SA_SIGINFO};
        EXPECT(sigaction(numbers[i], &action, NULL) == 0);
        EXPECT(sigqueue(getpid(), numbers[i], (union sigval){i}) == 0);
    }
    WORK_BRIEFLY();
    sigpending(&pending);
    printf("pending %lx\n", pending.__val[0]);
    sigprocmask(SIG_SETMASK, &before, NULL);
}

ROUTINE static void obeysEveryFlag(void) {
    enum { autoDisarm = INT32_MIN };
    const int flags[] = {0, SA_NODEFER, SA_ONSTACK, (int)SA_RESETHAND};
    const int numbers[] = {SIGUSR1, SIGTRAP, SIGSEGV};
    for (int round = 0; round < 3; ++round) {
        for (int i = 0; i < 12; ++i) {
            handle(numbers[i / 4], describe, flags[i % 4]);
            raise(numbers[i / 4]);
            printf("it is reset: %d\n", signal(numbers[i / 4], SIG_IGN) == SIG_DFL);
            raise(numbers[i / 4]);
        }
        useSignalStack(round == 0 ? 0 : autoDisarm);
    }
    WORK_BRIEFLY();
}

static void* spinUntilReceived(void* unused) {
    while (!received) continue;
    return unused;
}

// By the bare calls, which take the C library's own signals too, beside a thread that blocks them.
ROUTINE static void takesAnySignalInTurn(void) {
    const uint64_t all = ~0UL;
    const struct timespec moment = {0, 1000000}, patience = {20, 0};
    EXPECT(syscall(SYS_rt_sigprocmask, SIG_BLOCK, &all, NULL, 8) == 0);
    const pthread_t other = startThread(spinUntilReceived);
    const int descriptor = (int)syscall(SYS_signalfd4, -1, &all, 8, SFD_NONBLOCK);
    struct signalfd_siginfo details;
    for (int number = 1; number < NSIG; ++number) {
        if (number == SIGKILL || number == SIGSTOP || number == 32 || number == 33) continue;
        kill(getpid(), number);
        SPIN(0.001);
        EXPECT(syscall(SYS_rt_sigtimedwait, &all, NULL, &patience, 8) == number);
        EXPECT(syscall(SYS_rt_sigtimedwait, &all, NULL, &moment, 8) == -1 && errno == EAGAIN);
        EXPECT(read(descriptor, &details, sizeof details) == -1);
    }
    received = 1;
    joinThread(other);
}

static void skipInstruction(int number, siginfo_t* details, void* context) {
    mcontext_t* machine = &((ucontext_t*)context)->uc_mcontext;
    printf("signal %d, code %d, trap %d, rounding %x\n", number, details->si_code,
           (int)machine->gregs[REG_TRAPNO], _MM_GET_ROUNDING_MODE());
    if (number != SIGSEGV) EXPECT((greg_t)details->si_addr == machine->gregs[REG_RIP]);
    EXPECT(machine->gregs[REG_RIP] == machine->gregs[REG_RSI]);
    machine->gregs[REG_RIP] += 2;
    machine->gregs[REG_RAX] = number;
    machine->fpregs->_xmm[0].element[0] = 7;
}

#define SKIPS(instruction, number)                                                   \
    do {                                                                             \
        long result = 0, vector = 0;                                                 \
        __asm__ volatile("lea 1f(%%rip), %%rsi; 1:" instruction "; movd %%xmm0, %k1" \
                         : "+a"(result), "=r"(vector)                                \
                         : "c"(0L)                                                   \
                         : "rsi", "rdx", "xmm0", "memory");                          \
        EXPECT(result == (number) && vector == 7);                                   \
    } while (0)

// As an emulator does, or a virtual machine with its checks for null.
ROUTINE static void editsItsContext(void) {
    handle(SIGSEGV, skipInstruction, 0);
    handle(SIGFPE, skipInstruction, 0);
    handle(SIGILL, skipInstruction, 0);
    _MM_SET_ROUNDING_MODE(_MM_ROUND_UP);
    SKIPS("mov (%%rcx), %%eax", SIGSEGV);
    SKIPS("div %%ecx", SIGFPE);
    SKIPS("ud2", SIGILL);
    WORK_BRIEFLY();
    EXPECT(_MM_GET_ROUNDING_MODE() == _MM_ROUND_UP);
}

static void allowWriting(int number, siginfo_t* details, void* context) {
    count(number, details, context);
    mprotect((void*)((uintptr_t)details->si_addr & -4096), 4096, PROT_READ | PROT_WRITE);
}

ROUTINE static void dirtyEachPage(void) {
    enum { pages = 2000, size = pages * 4096 };
    volatile char* heap = mmap(NULL, size, PROT_READ, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    handle(SIGSEGV, allowWriting, 0);
    EXPECT(read(open("/dev/zero", O_RDONLY), (void*)heap, 1) == -1 && errno == EFAULT);
    for (int at = 0; at < size; at += 1024) ++heap[at];
    EXPECT(received == pages);
}

// As a garbage collector does.
ROUTINE static void watchesItsWrites(void) {
    const double start = cpuSeconds();
    dirtyEachPage();
    SPIN(0.03);
    tell("cpu", __func__, cpuSeconds() - start);
}

ROUTINE static int descend(int depth) {
    volatile int here = depth;
    return depth < 0 ? 0 : descend(depth + 1) + here;
}

extern const char textEnd[] __asm__("etext");
extern const char textStart[] __asm__("__executable_start");

static void leaveOverflow(int number, siginfo_t* details, void* context) {
    const char* pc = (const char*)((ucontext_t*)context)->uc_mcontext.gregs[REG_RIP];
    EXPECT(pc >= textStart && pc < textEnd);
    jumpOut(number, details, context);
}

// From each alignment, so that the stack ends at every step of a call.
static void* overflowOften(void* unused) {
    useSignalStack(0);
    for (volatile int shift = 0; shift < 32; ++shift) {
        volatile char gap[16 * shift + 1];
        gap[0] = 0;
        if (sigsetjmp(escape, 1) == 0) descend(gap[0]);
    }
    return unused;
}

ROUTINE static void survivesOverflows(void) {
    handle(SIGSEGV, leaveOverflow, SA_ONSTACK);
    runOnSmallStack(overflowOften);
    EXPECT(received == 32);
    WORK_BRIEFLY();
}

// A frame that does not fit is a fault of its own, which a handler with room can take.
ROUTINE static void hasNoRoomForFrame(void) {
    WORK_BRIEFLY();
    useSignalStack(0);
    handle(SIGUSR1, count, 0);
    handle(SIGSEGV, jumpOut, SA_ONSTACK);
    char* none = mmap(NULL, 1 << 16, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (sigsetjmp(escape, 1) == 0) {
        __asm__ volatile("mov %0, %%rsp; syscall; ud2"
                         :
                         : "r"(none + (1 << 15)), "a"(SYS_kill), "D"(getpid()), "S"(SIGUSR1)
                         : "rcx", "r11", "memory");
    }
    EXPECT(received == 1);
}

ROUTINE static void jumpsOutOfCalls(void) {
    int ends[2];
    char byte;
    EXPECT(pipe(ends) == 0);
    handle(SIGALRM, jumpOut, SA_RESTART);
    sigsetjmp(escape, 1);
    if (received < 50) {
        ualarm(500, 0);
        EXPECT(read(ends[0], &byte, 1) == 1);
    }
    WORK_BRIEFLY();
}

static ucontext_t fibers[2];
static volatile long turns[2];

static void switchFiber(int number, siginfo_t* details, void* context) {
    const int from = received % 2;
    count(number, details, context);
    swapcontext(&fibers[from], &fibers[1 - from]);
}

static void runSecondFiber(void) {
    const sigset_t none = {0};
    sigprocmask(SIG_SETMASK, &none, NULL);
    for (;;) turns[1] += getppid() > 0;
}

// Threads of the program's own making, which a timer takes in turn.
ROUTINE static void beforePreempting(void) {
    WORK_BRIEFLY();
}

ROUTINE static void preemptsItself(void) {
    beforePreempting();
    getcontext(&fibers[1]);
    fibers[1].uc_stack = (stack_t){.ss_sp = malloc(1 << 17), .ss_size = 1 << 17};
    sigaddset(&fibers[1].uc_sigmask, SIGALRM);
    makecontext(&fibers[1], runSecondFiber, 0);
    handle(SIGALRM, switchFiber, 0);
    repeatTimer(ITIMER_REAL, 300);
    while (received < 100 || turns[1] == 0) ++turns[0];
    signal(SIGALRM, SIG_IGN);
}

ROUTINE static void stepsItself(void) {
    handle(SIGTRAP, count, 0);
    __asm__ volatile("add $-128, %%rsp; pushf; orl $0x100, (%%rsp); popf; sub $-128, %%rsp" ::
                         : "cc");
    const pid_t parent = getppid();
    __asm__ volatile("add $-128, %%rsp; pushf; andl $~0x100, (%%rsp); popf; sub $-128, %%rsp" ::
                         : "cc");
    EXPECT(parent > 0 && received > 3);
    WORK_BRIEFLY();
}

static void describeTimer(int number, siginfo_t* details, void* context) {
    count(number, details, context);
    printf("timer %d expired\n", details->si_timerid);
}

static void* makeTimer(void* unused) {
    timer_t timer;
    const struct itimerspec soon = {.it_value = {0, 1}};
    const int before = received;
    EXPECT(timer_create(CLOCK_MONOTONIC, NULL, &timer) == 0);
    printf("timer %ld\n", (long)timer);
    EXPECT(timer_settime(timer, 0, &soon, NULL) == 0);
    while (received == before) sched_yield();
    return unused;
}

// Clean-up code often deletes a timer that was never made, whose id is then 0.
ROUTINE static void numbersItsTimers(void) {
    enum { restoreIds = 77, getState = 2 };  // PR_TIMER_CREATE_RESTORE_IDS, from Linux 6.15
    WORK_BRIEFLY();
    if (prctl(restoreIds, getState, 0, 0, 0) != 0) return;
    handle(SIGALRM, describeTimer, 0);
    printf("deleting timer 0: %ld\n", syscall(SYS_timer_delete, 0));
    makeTimer(NULL);
    joinThread(startThread(makeTimer));
    makeTimer(NULL);
    if (fork() == 0) _exit(makeTimer(NULL) != NULL);
    EXPECT(wait(NULL) > 0);
}

MAIN_WITH_MODES(MODE(queuesInOrder), MODE(obeysEveryFlag), MODE(takesAnySignalInTurn),
                MODE(editsItsContext), MODE(watchesItsWrites), MODE(survivesOverflows),
                MODE(hasNoRoomForFrame), MODE(jumpsOutOfCalls), MODE(preemptsItself),
                MODE(stepsItself), MODE(numbersItsTimers))
