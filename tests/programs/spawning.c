// Every way to start another process or program. The other program is this one, in mode `spawned`.
#include <fcntl.h>
#include <sched.h>
#include <signal.h>
#include <spawn.h>
#include <sys/syscall.h>

#include "modes.h"

static char** spawnedWords(void) {
    static char* words[] = {NULL, "spawned", NULL};
    words[0] = arguments[0];
    return words;
}

ROUTINE static void spawned(void) {
    WORK();
}

ROUTINE static void afterwards(void) {
    WORK();
}

ROUTINE static void byVfork(void) {
    char** words = spawnedWords();
    static volatile int shared;
    const pid_t child = vfork();
    if (child == 0) {
        shared = 1;
        execv(words[0], words);
        _exit(127);
    }
    EXPECT(shared == 1 && waitStatus(child) == 0);
    afterwards();
}

ROUTINE static void byPosixSpawn(void) {
    pid_t child = 0;
    EXPECT(posix_spawn(&child, "/no/such/program", NULL, NULL, spawnedWords(), environ) == ENOENT);
    EXPECT(posix_spawn(&child, arguments[0], NULL, NULL, spawnedWords(), environ) == 0);
    EXPECT(waitStatus(child) == 0);
    afterwards();
}

ROUTINE static void bySystem(void) {
    setenv("SELF", arguments[0], 1);
    printf("status %d\n", system("\"$SELF\" spawned; exit 3"));
    afterwards();
}

ROUTINE static void byDescriptor(void) {
    fexecve(open(arguments[0], O_RDONLY | O_CLOEXEC), spawnedWords(), environ);
    EXPECT(0);
}

ROUTINE static void afterFailedExec(void) {
    EXPECT(execv("/no/such/program", spawnedWords()) == -1 && errno == ENOENT);
    EXPECT(execv("/", spawnedWords()) == -1 && errno == EACCES);
    afterwards();
}

static int runCloned(void* unused) {
    (void)unused;
    spawned();
    return 0;
}

ROUTINE static void byClone(void) {
    static char stack[1 << 18] __attribute__((aligned(16)));
    EXPECT(waitStatus(clone(runCloned, stack + sizeof stack, SIGCHLD, NULL)) == 0);
    afterwards();
}

static void* idle(void* unused) {
    for (;;) pause();
    return unused;
}

ROUTINE static void* workAndExec(void* unused) {
    WORK();
    execv(arguments[0], spawnedWords());
    return unused;
}

ROUTINE static void fromSecondThread(void) {
    startThread(idle);
    joinThread(startThread(workAndExec));
    EXPECT(0);
}

// The first process stays until the daemon has closed the pipe, so that the run holds all of it.
ROUTINE static void asDaemon(void) {
    int ends[2];
    char byte;
    EXPECT(pipe(ends) == 0);
    const pid_t child = fork();
    if (child == 0) {
        EXPECT(setsid() > 0 && chdir("/") == 0);
        if (fork() == 0) spawned();
        _exit(0);
    }
    close(ends[1]);
    EXPECT(waitStatus(child) == 0 && read(ends[0], &byte, 1) == 0);
    EXPECT(wait(NULL) == -1 && errno == ECHILD);
    afterwards();
}

static pthread_barrier_t changed;

ROUTINE static void* workThroughChange(void* unused) {
    WORK();
    pthread_barrier_wait(&changed);
    EXPECT(syscall(SYS_getuid) != 0);
    return unused;
}

// libc carries the change to each thread with a signal of its own. Root really changes user.
ROUTINE static void setsUserWithThreads(void) {
    pthread_barrier_init(&changed, NULL, 3);
    const pthread_t first = startThread(workThroughChange);
    const pthread_t second = startThread(workThroughChange);
    for (int i = 0; i < 20; ++i) {
        EXPECT(setuid(getuid()) == 0);
        usleep(2000);
    }
    EXPECT(setuid(getuid() == 0 ? 65534 : getuid()) == 0);
    pthread_barrier_wait(&changed);
    joinThread(first);
    joinThread(second);
    afterwards();
}

static void* runShells(void* unused) {
    for (int i = 0; i < 20; ++i) EXPECT(system("exit 1") == 1 << 8);
    return unused;
}

ROUTINE static void fromManyThreads(void) {
    pthread_t threads[6];
    for (int i = 0; i < 6; ++i) threads[i] = startThread(runShells);
    for (int i = 0; i < 6; ++i) joinThread(threads[i]);
    afterwards();
}

// The signals land at every stage of a fork and an exec.
ROUTINE static void signalsStartingChildren(void) {
    for (int delay = 0; delay < 3000; delay += 30) {
        const pid_t child = fork();
        if (child == 0) _exit(execlp("sleep", "sleep", "60", NULL));
        int status = 0;
        usleep(delay);
        EXPECT(child > 0 && kill(child, SIGSTOP) == 0);
        EXPECT(waitpid(child, &status, WUNTRACED) == child && WSTOPSIG(status) == SIGSTOP);
        EXPECT(kill(child, SIGCONT) == 0 && kill(child, SIGTERM) == 0);
        EXPECT(waitStatus(child) == SIGTERM);
    }
    afterwards();
}

MAIN_WITH_MODES(MODE(spawned), MODE(byVfork), MODE(byPosixSpawn), MODE(bySystem),
                MODE(byDescriptor), MODE(afterFailedExec), MODE(byClone), MODE(fromSecondThread),
                MODE(asDaemon), MODE(setsUserWithThreads), MODE(fromManyThreads),
                MODE(signalsStartingChildren))
