// The corners of clone(2), execve(2), wait(2) and ptrace(2).
#include <fcntl.h>
#include <linux/filter.h>
#include <linux/sched.h>
#include <linux/seccomp.h>
#include <poll.h>
#include <sched.h>
#include <stddef.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/ptrace.h>
#include <sys/resource.h>
#include <sys/sendfile.h>
#include <sys/syscall.h>
#include <sys/user.h>

#include "handling.h"
#include "modes.h"

static char* const exitsWith5[] = {"sh", "-c", "exit 5", NULL};

static int spinAndEnd(void* unused) {
    (void)unused;
    SPIN(0.005);
    return 5;
}

ROUTINE static void sharesEachThing(void) {
    const int kinds[] = {CLONE_VM,    CLONE_VM | CLONE_SIGHAND, CLONE_VM | CLONE_VFORK,
                         CLONE_VFORK, CLONE_FILES | CLONE_FS,   CLONE_UNTRACED};
    static _Alignas(16) char stack[1 << 16];
    for (int i = 0; i < 12; ++i) {
        int status = 0;
        const pid_t child =
            clone(spinAndEnd, stack + sizeof stack, kinds[i / 2] | (i % 2 ? SIGCHLD : 0), NULL);
        EXPECT(waitpid(child, &status, __WALL) == child && status == 5 << 8);
    }
    EXPECT(clone(spinAndEnd, stack + sizeof stack, CLONE_THREAD, NULL) == -1 && errno == EINVAL);
    EXPECT(syscall(SYS_clone3, 8, 64) == -1 && errno != 0);
}

static void describeChild(int number, siginfo_t* details, void* context) {
    (void)context;
    printf("signal %d, code %d, status %d\n", number, details->si_code, details->si_status);
}

// The sleep goes on where it was, and the parent hears of each change once.
ROUTINE static void stopsItsChild(void) {
    sigset_t changes, none = {0};
    sigemptyset(&changes);
    sigaddset(&changes, SIGCHLD);
    sigprocmask(SIG_BLOCK, &changes, NULL);
    handle(SIGCHLD, describeChild, 0);
    const pid_t child = fork();
    if (child == 0) _exit(nanosleep(&(struct timespec){50, 0}, NULL) == 0 ? 1 : 2);
    WORK_BRIEFLY();
    const int orders[] = {SIGSTOP, SIGCONT, SIGSTOP, SIGCONT, SIGTERM};
    for (int i = 0; i < 5; ++i) {
        kill(child, orders[i]);
        sigsuspend(&none);
    }
    siginfo_t details;
    EXPECT(waitid(P_PID, child, &details, WEXITED | WNOWAIT) == 0 && details.si_pid == child);
    EXPECT(waitStatus(child) == SIGTERM);
}

static void forkAndReturn(int number, siginfo_t* details, void* context) {
    (void)number, (void)details, (void)context;
    fork();
}

ROUTINE static void forksInHandler(void) {
    const pid_t parent = getpid();
    handle(SIGUSR1, forkAndReturn, 0);
    raise(SIGUSR1);
    if (getpid() != parent) _exit(spinAndEnd(NULL));
    int status = 0;
    EXPECT(wait(&status) > 0 && status == 5 << 8);
    WORK_BRIEFLY();
}

#define IN_CHILD(statement)                \
    do {                                   \
        const pid_t child = fork();        \
        if (child == 0) {                  \
            statement;                     \
            _exit(errno);                  \
        }                                  \
        printf("%x\n", waitStatus(child)); \
    } while (0)

static int copyOfShell(void) {
    const int copy = memfd_create("copy", 0);
    EXPECT(sendfile(copy, open("/bin/sh", O_RDONLY), NULL, 1 << 30) > 0);
    return copy;
}

ROUTINE static void execsInEveryWay(void) {
    static char tooLong[1 << 18];
    memset(tooLong, 'x', sizeof tooLong - 1);
    IN_CHILD(fexecve(copyOfShell(), exitsWith5, environ));
    IN_CHILD(execl("/lib64/ld-linux-x86-64.so.2", "ld.so", "/bin/sh", "-c", "exit 6", NULL));
    IN_CHILD(syscall(SYS_execveat, open("/bin", O_PATH), "sh", exitsWith5, NULL, 0));
    IN_CHILD(execl("/bin/sh", "sh", tooLong, NULL));
    IN_CHILD(execv("/etc/passwd", exitsWith5));
    IN_CHILD(execv("/bin", exitsWith5));
    IN_CHILD(syscall(SYS_execve, "/bin/sh", 8, NULL));
    WORK_BRIEFLY();
}

// A blocked signal stays pending, an ignored one ignored, and an alarm runs on.
ROUTINE static void passesSignalsThroughExec(void) {
    sigset_t all;
    sigfillset(&all);
    sigprocmask(SIG_BLOCK, &all, NULL);
    signal(SIGBUS, SIG_IGN);
    raise(SIGTRAP);
    raise(SIGUSR1);
    kill(getpid(), SIGSEGV);
    alarm(1000);
    execl("/proc/self/exe", arguments[0], "tellsOfSignals", NULL);
}

ROUTINE static void tellsOfSignals(void) {
    sigset_t pending, blocked;
    WORK_BRIEFLY();
    sigpending(&pending);
    sigprocmask(SIG_BLOCK, NULL, &blocked);
    printf("pending %lx, blocked %lx, ignored %d, alarm %d\n", pending.__val[0], blocked.__val[0],
           signal(SIGBUS, SIG_DFL) == SIG_IGN, alarm(0) > 900);
}

// A child that does not exec, as in programs that guard against debuggers.
ROUTINE static void tracesItsFork(void) {
    WORK_BRIEFLY();
    const pid_t child = fork();
    if (child == 0) {
        ptrace(PTRACE_TRACEME, 0, 0, 0);
        raise(SIGSTOP);
        free(memset(malloc(1 << 20), 1, 1 << 20));
        _exit(spinAndEnd(NULL) + spinAndEnd(NULL));
    }
    EXPECT(WSTOPSIG(waitStatus(child)) == SIGSTOP);
    EXPECT(ptrace(PTRACE_CONT, child, 0, 0) == 0);
    printf("the next event is %x\n", waitStatus(child));
}

static void answerCall(int number, siginfo_t* details, void* context) {
    printf("signal %d for call %d\n", number, details->si_syscall);
    ((ucontext_t*)context)->uc_mcontext.gregs[REG_RAX] = 77;
}

static void* callUntilAnswered(void* unused) {
    while (syscall(SYS_getppid) != 77) continue;
    return unused;
}

// As a browser does: all threads at once, with a handler that answers for the kernel.
ROUTINE static void filtersAllThreads(void) {
    struct sock_filter filter[] = {
        BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, nr)),
        BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_getppid, 0, 1),
        BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_TRAP), BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW)};
    handle(SIGSYS, answerCall, 0);
    WORK_BRIEFLY();
    const pthread_t other = startThread(callUntilAnswered);
    EXPECT(prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0);
    EXPECT(syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER, SECCOMP_FILTER_FLAG_TSYNC,
                   &(struct sock_fprog){4, filter}) == 0);
    joinThread(other);
    joinThread(startThread(callUntilAnswered));
    IN_CHILD(execv("/bin/sh", exitsWith5));
}

ROUTINE static void* inContainersThread(void* unused) {
    WORK_BRIEFLY();
    return unused;
}

// The first process of its namespace, which reaps a child and an orphan.
ROUTINE static void inContainer(void) {
    printf("its id is %d\n", getpid() == 1);
    if (getpid() != 1) prctl(PR_SET_CHILD_SUBREAPER, 1);  // where namespaces are forbidden
    WORK_BRIEFLY();
    joinThread(startThread(inContainersThread));
    EXPECT(system("/bin/true & exit 5") == 5 << 8);
    while (wait(NULL) > 0) continue;
}

static void makeContainer(void) {
    const char ahead[] = "monotonic 5000 0";
    const int kinds = CLONE_NEWUSER | CLONE_NEWPID | CLONE_NEWTIME | CLONE_NEWNS | CLONE_NEWNET;
    const int made = unshare(kinds) == 0;  // where that is forbidden, it is so in both runs
    if (made) EXPECT(write(open("/proc/self/timens_offsets", O_WRONLY), ahead, strlen(ahead)) > 0);
    execl("/bin/sh", "sh", "-c", "\"$0\" inContainer; exit", arguments[0], NULL);
}

// Two, whose processes have the same ids.
ROUTINE static void startsContainers(void) {
    for (int i = 0; i < 2; ++i) IN_CHILD(makeContainer());
}

ROUTINE static void runsOutOfEverything(void) {
    const int resources[] = {RLIMIT_NOFILE, RLIMIT_SIGPENDING, RLIMIT_FSIZE, RLIMIT_NPROC};
    WORK_BRIEFLY();
    for (int i = 0; i < 4; ++i) {
        const struct rlimit few = {i == 0 ? 4 : 0, i == 0 ? 4 : 0};
        IN_CHILD((setrlimit(resources[i], &few), execv("/bin/sh", exitsWith5)));
    }
}

static void* forkForEver(void* unused) {
    for (;;) {
        if (vfork() == 0) execl("/bin/true", "true", NULL), _exit(1);
        wait(NULL);
    }
    return unused;
}

static void* execShell(void* unused) {
    execv("/bin/sh", exitsWith5);
    return unused;
}

// The kernel refuses a new thread once another has begun its exec.
static void raceToExec(void) {
    pthread_t second;
    startThread(execShell);
    pthread_create(&second, NULL, execShell, NULL);
    execShell(NULL);
}

static void exitAmidForks(void) {
    startThread(forkForEver);
    startThread(forkForEver);
    usleep(3000);
    _exit(5);
}

// Reaps the orphans too, so that none outlives the run.
ROUTINE static void endsThreadsMidway(void) {
    EXPECT(prctl(PR_SET_CHILD_SUBREAPER, 1) == 0);
    for (int i = 0; i < 10; ++i) {
        IN_CHILD(raceToExec());
        IN_CHILD(exitAmidForks());
    }
    while (wait(NULL) > 0) continue;
}

MAIN_WITH_MODES(MODE(sharesEachThing), MODE(stopsItsChild), MODE(forksInHandler),
                MODE(execsInEveryWay), MODE(passesSignalsThroughExec), MODE(tellsOfSignals),
                MODE(tracesItsFork), MODE(filtersAllThreads), MODE(inContainer),
                MODE(startsContainers), MODE(runsOutOfEverything), MODE(endsThreadsMidway))
