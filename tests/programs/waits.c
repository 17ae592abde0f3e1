// Calls that any stray signal or ptrace stop would cut short, made beside a busy thread whose
// children keep raising an ignored SIGCHLD. None of them is ever retried.
#include <poll.h>
#include <signal.h>
#include <stdatomic.h>
#include <sys/epoll.h>
#include <sys/socket.h>
#include <sys/syscall.h>

#include "modes.h"

enum { waitMilliseconds = 3, megabyte = 1 << 20 };

static atomic_bool finished;

ROUTINE static void* keepBusy(void* unused) {
    while (!finished) {
        SPIN(0.005);
        // Some C libraries block signals in fork, and the kernel then keeps an ignored one.
        const pid_t child = (pid_t)syscall(SYS_fork);
        if (child == 0) _exit(0);
        EXPECT(waitStatus(child) == 0);
    }
    tell("cpu", __func__, cpuSeconds());
    return unused;
}

// Computing between the calls keeps a sampler's timer running in this thread too.
ROUTINE static void repeat(void (*call)(void)) {
    const pthread_t busy = startThread(keepBusy);
    for (int i = 0; i < 60; ++i) {
        SPIN(0.001);
        call();
    }
    finished = 1;
    joinThread(busy);
}

static int descriptors[2];

static void callEpollWait(void) {
    struct epoll_event event;
    EXPECT(epoll_wait(descriptors[0], &event, 1, waitMilliseconds) == 0);
}

ROUTINE static void inEpollWait(void) {
    descriptors[0] = epoll_create1(0);
    repeat(callEpollWait);
}

static void callSigtimedwait(void) {
    const struct timespec timeout = {0, waitMilliseconds * 1000000L};
    sigset_t wanted;
    sigemptyset(&wanted);
    sigaddset(&wanted, SIGUSR1);
    EXPECT(sigtimedwait(&wanted, NULL, &timeout) == -1 && errno == EAGAIN);
}

ROUTINE static void inSigtimedwait(void) {
    repeat(callSigtimedwait);
}

static void callRecv(void) {
    char byte;
    EXPECT(recv(descriptors[0], &byte, 1, 0) == -1 && errno == EAGAIN);
}

ROUTINE static void inRecv(void) {
    const struct timeval timeout = {0, waitMilliseconds * 1000L};
    EXPECT(socketpair(AF_UNIX, SOCK_STREAM, 0, descriptors) == 0);
    EXPECT(setsockopt(descriptors[0], SOL_SOCKET, SO_RCVTIMEO, &timeout, sizeof timeout) == 0);
    repeat(callRecv);
}

static void callSleeps(void) {
    EXPECT(usleep(1000) == 0);
    EXPECT(poll(NULL, 0, 1) == 0);
}

ROUTINE static void inSleeps(void) {
    repeat(callSleeps);
}

static void* drain(void* unused) {
    static char buffer[4096];
    while (read(descriptors[0], buffer, sizeof buffer) > 0) continue;
    return unused;
}

static void callWrite(void) {
    static char bytes[megabyte];
    EXPECT(write(descriptors[1], bytes, megabyte) == megabyte);
}

ROUTINE static void inPipeWrite(void) {
    EXPECT(pipe(descriptors) == 0);
    const pthread_t reader = startThread(drain);
    repeat(callWrite);
    close(descriptors[1]);
    joinThread(reader);
}

MAIN_WITH_MODES(MODE(inEpollWait), MODE(inSigtimedwait), MODE(inRecv), MODE(inSleeps),
                MODE(inPipeWrite))
