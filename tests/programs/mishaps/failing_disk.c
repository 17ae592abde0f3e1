// A library to preload, under which a disk fails at one step of a process's writing. The steps are
// the calls that change a file in a directory. FAILING_DISK is "STEP WAY DIRECTORY":
//
//   kill    the process is killed there, halfway through if it is a write
//   full    a write is cut short, and that step or all later ones fail with ENOSPC
//   error   that step alone fails, with EIO
//   quota   as on NFS: writes from there on are lost, and close and fsync fail with EDQUOT
//
// It says "the disk fails" on standard error when the step has come.
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <signal.h>
#include <stdarg.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

enum Fate { spared, first, later };

static int failingStep;
static char way[8];
static char directory[PATH_MAX];
static atomic_int steps;
static atomic_int writesWereLost;

__attribute__((constructor)) static void readPlan(void) {
    int directoryAt = 0;
    const char* plan = getenv("FAILING_DISK");
    if (sscanf(plan, "%d %7s %n", &failingStep, way, &directoryAt) != 2) abort();
    snprintf(directory, sizeof directory, "%s", plan + directoryAt);
    unsetenv("LD_PRELOAD");
}

static int is(const char* name) {
    return strcmp(way, name) == 0;
}

// The tests' relative paths are all in it.
static int isOnDisk(const char* path) {
    return path[0] != '/' || strncmp(path, directory, strlen(directory)) == 0;
}

static int isWrittenOnDisk(int descriptor) {
    char link[32];
    char path[PATH_MAX] = "";
    snprintf(link, sizeof link, "/proc/self/fd/%d", descriptor);
    return readlink(link, path, sizeof path - 1) > 0 && path[0] == '/' && isOnDisk(path) &&
           (fcntl(descriptor, F_GETFL) & O_ACCMODE) != O_RDONLY;
}

static enum Fate takeStep(void) {
    const int step = steps++;
    if (step != failingStep) return step < failingStep || is("error") ? spared : later;
    static const char word[] = "the disk fails\n";
    syscall(SYS_write, STDERR_FILENO, word, sizeof word - 1);
    return first;
}

static int fail(void) {
    if (is("kill")) kill(getpid(), SIGKILL);
    errno = is("full") ? ENOSPC : is("quota") ? EDQUOT : EIO;
    return -1;
}

static int stepFails(const char* path) {
    return isOnDisk(path) && takeStep() != spared && !is("quota");
}

ssize_t write(int descriptor, const void* bytes, size_t size) {
    const enum Fate fate = isWrittenOnDisk(descriptor) ? takeStep() : spared;
    if (fate == spared) return syscall(SYS_write, descriptor, bytes, size);
    if (is("quota")) {
        writesWereLost = 1;
        return (ssize_t)size;
    }
    if (fate == later || is("error") || size < 2) return fail();
    const ssize_t written = syscall(SYS_write, descriptor, bytes, size / 2);
    return is("kill") ? fail() : written;
}

int open(const char* path, int flags, ...) {
    va_list rest;
    va_start(rest, flags);
    const int creates = (flags & O_CREAT) != 0 || (flags & O_TMPFILE) == O_TMPFILE;
    const mode_t mode = creates ? va_arg(rest, mode_t) : 0;
    va_end(rest);
    return creates && stepFails(path) ? fail() : openat(AT_FDCWD, path, flags, mode);
}

int mkdir(const char* path, mode_t mode) {
    return stepFails(path) ? fail() : mkdirat(AT_FDCWD, path, mode);
}

int rename(const char* from, const char* to) {
    return stepFails(to) ? fail() : renameat(AT_FDCWD, from, AT_FDCWD, to);
}

int unlink(const char* path) {
    return is("kill") && stepFails(path) ? fail() : unlinkat(AT_FDCWD, path, 0);
}

// No test cuts the power, so none need wait for the disk.
int fsync(int descriptor) {
    if (!isWrittenOnDisk(descriptor)) return 0;
    return stepFails(directory) || writesWereLost ? fail() : 0;
}

int close(int descriptor) {
    const int fails = writesWereLost && isWrittenOnDisk(descriptor);
    const int result = (int)syscall(SYS_close, descriptor);
    return fails ? fail() : result;
}
