// Looks at what it has inherited, or throws it away.
#include <dirent.h>
#include <fcntl.h>
#include <linux/seccomp.h>
#include <sched.h>
#include <signal.h>
#include <sys/auxv.h>
#include <sys/personality.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/syscall.h>

#include "modes.h"
#include "plugin_host.h"

ROUTINE static void withoutDescriptors(void) {
    SPIN(phase);
}

ROUTINE static void closesAllAndForks(void) {
    tell("cpu", "withoutDescriptors", 2 * phase);
    closefrom(0);
    const pid_t child = fork();
    withoutDescriptors();
    EXPECT(open("/dev/null", O_RDONLY) == 0);
    if (child == 0) _exit(0);
    EXPECT(waitStatus(child) == 0);
}

ROUTINE static void closesAllAndLoads(void) {
    tell("cpu", "inFirstPlugin", phase);
    closefrom(0);
    visitPlugin(arguments[2], phase);
    EXPECT(open("/dev/null", O_RDONLY) == 0);
}

static int countEntries(const char* path, int printNames) {
    struct dirent** entries;
    const int count = scandir(path, &entries, NULL, alphasort);
    for (int i = 0; printNames && i < count; ++i) printf("%s/%s\n", path, entries[i]->d_name);
    return count;
}

static void printSignals(void) {
    sigset_t blocked;
    sigprocmask(SIG_BLOCK, NULL, &blocked);
    for (int number = 1; number < NSIG; ++number) {
        struct sigaction action;
        if (sigaction(number, NULL, &action) != 0) continue;
        printf("signal %d: handler %p, flags %x, blocked %d\n", number, (void*)action.sa_handler,
               (unsigned)action.sa_flags, sigismember(&blocked, number));
    }
}

static void printLines(const char* path, const char* start) {
    char line[512];
    FILE* file = fopen(path, "r");
    EXPECT(file != NULL);
    while (fgets(line, sizeof line, file) != NULL) {
        if (strncmp(line, start, strlen(start)) == 0) fputs(line, stdout);
    }
    fclose(file);
}

ROUTINE static void printsEverything(void) {
    WORK();
    for (char** word = arguments; *word != NULL; ++word) printf("argument [%s]\n", *word);
    for (char** variable = environ; *variable != NULL; ++variable) puts(*variable);
    countEntries("/proc/self/fd", 1);
    printf("%d entries for threads\n", countEntries("/proc/self/task", 0));
    printSignals();

    cpu_set_t processors;
    EXPECT(sched_getaffinity(0, sizeof processors, &processors) == 0);
    printf("%d processors\n", CPU_COUNT(&processors));
    printf("no new privileges %d\n", prctl(PR_GET_NO_NEW_PRIVS, 0, 0, 0, 0));
    printf("dumpable %d\n", prctl(PR_GET_DUMPABLE, 0, 0, 0, 0));
    printf("personality %x\n", (unsigned)personality(0xffffffff));
    printf("priority %d, umask %o\n", getpriority(PRIO_PROCESS, 0), umask(0));
    printf("started as %s\n", (const char*)getauxval(AT_EXECFN));
    printf("children %d\n", waitpid(-1, NULL, WNOHANG | __WALL));

    const char* const fields[] = {"Name",   "TracerPid", "Seccomp",     "SigPnd",
                                  "ShdPnd", "SigIgn",    "Cpus_allowed"};
    for (size_t i = 0; i < sizeof fields / sizeof *fields; ++i) {
        printLines("/proc/self/status", fields[i]);
    }
    printLines("/proc/self/limits", "");
}

ROUTINE static void beforePrinting(void) {
    WORK();
}

ROUTINE static void printsUser(void) {
    beforePrinting();
    printf("real user %d, effective user %d\n", (int)getuid(), (int)geteuid());
}

ROUTINE static void hidesItsMemory(void) {
    EXPECT(prctl(PR_SET_DUMPABLE, 0) == 0);
    WORK();
    visitPlugin(arguments[2], 0);
    EXPECT(system("exit 5") == 5 << 8);
}

// Any call but read, write and exit is then fatal.
ROUTINE static void entersSandbox(void) {
    WORK();
    if (prctl(PR_SET_SECCOMP, SECCOMP_MODE_STRICT) != 0) return;  // a container's filter forbids it
    for (int turn = 0; turn < 200000000; ++turn) __asm__ volatile("");
    EXPECT(write(STDOUT_FILENO, "confined\n", 9) == 9);
    syscall(SYS_exit, 0);
}

MAIN_WITH_MODES(MODE(closesAllAndForks), MODE(closesAllAndLoads), MODE(printsEverything),
                MODE(printsUser), MODE(hidesItsMemory), MODE(entersSandbox))
