// Reads and writes in every way that can mislead a count by file. It works in the current
// directory, and tells the bytes that it moved as "truth read NAME" and "truth written NAME".
#include <arpa/inet.h>
#include <fcntl.h>
#include <linux/io_uring.h>
#include <sys/mman.h>
#include <sys/sendfile.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <sys/uio.h>

#include "modes.h"

static char bytes[1 << 16];

static int create(const char* name) {
    const int file = open(name, O_RDWR | O_CREAT | O_TRUNC, 0644);
    EXPECT(file >= 0);
    return file;
}

#define WRITE(file, count) EXPECT(write(file, bytes, count) == (count))
#define READ(file, count) EXPECT(read(file, bytes, count) == (count))

static void tellOf(const char* name, double read, double written) {
    tell("read", name, read);
    tell("written", name, written);
}

ROUTINE static void duplicates(void) {
    const int first = create("first");
    const int second = create("second");
    WRITE(dup(first), 1);
    WRITE(fcntl(first, F_DUPFD_CLOEXEC, 200), 2);
    WRITE(dup3(first, 100, 0), 4);
    WRITE(dup2(second, 100), 8);
    close(first);
    EXPECT(create("third") == first);
    WRITE(first, 16);
    EXPECT(syscall(SYS_close_range, first, ~0U, 0) == 0 && write(second, bytes, 1) == -1);
    EXPECT(create("fourth") == first);
    WRITE(first, 32);
    tellOf("first", 0, 7);
    tellOf("second", 0, 8);
    tellOf("third", 0, 16);
    tellOf("fourth", 0, 32);
}

// A child's descriptors are its own from the fork on.
ROUTINE static void forksAndExecs(void) {
    EXPECT(dup2(create("shared"), 9) == 9);
    WRITE(9, 1);
    const pid_t child = fork();
    if (child == 0) {
        WRITE(9, 2);
        EXPECT(dup2(create("childs"), 9) == 9);
        execl("/proc/self/exe", arguments[0], "inherits", NULL);
    }
    EXPECT(waitStatus(child) == 0);
    WRITE(9, 4);
    tellOf("shared", 0, 7);
    tellOf("childs", 0, 300);
}

ROUTINE static void inherits(void) {
    WRITE(9, 300);
}

ROUTINE static void renames(void) {
    const int file = create("draft");
    WRITE(file, 10);
    EXPECT(rename("draft", "final") == 0);
    WRITE(file, 20);
    const int closed = create("closed.tmp");
    WRITE(closed, 40);
    EXPECT(close(closed) == 0 && rename("closed.tmp", "closed") == 0);
    const int gone = create("gone");
    WRITE(gone, 80);
    EXPECT(close(gone) == 0 && unlink("gone") == 0);
    WRITE(create("successor"), 160);
    tellOf("final", 0, 30);
    tellOf("draft", 0, 0);
    tellOf("closed", 0, 40);
    tellOf("gone", 0, 80);
    tellOf("successor", 0, 160);
}

ROUTINE static void vectors(void) {
    const int file = create("vectored");
    const struct iovec parts[] = {{bytes, 100}, {bytes, 200}};
    EXPECT(writev(file, parts, 2) == 300 && pwritev(file, parts, 2, 300) == 300);
    EXPECT(pwritev2(file, parts, 1, 600, 0) == 100 && pwrite(file, bytes, 50, 700) == 50);
    EXPECT(readv(file, parts, 2) == 300 && preadv(file, parts, 2, 600) == 150);
    EXPECT(preadv2(file, parts, 1, 0, 0) == 100 && pread(file, bytes, 7, 0) == 7);
    tellOf("vectored", 557, 750);
}

ROUTINE static void copies(void) {
    const int from = create("from");
    int ends[2];
    EXPECT(pwrite(from, bytes, 7000, 0) == 7000 && pipe(ends) == 0);
    EXPECT(sendfile(create("sent"), from, NULL, 1000) == 1000);
    EXPECT(copy_file_range(from, NULL, create("ranged"), NULL, 2000, 0) == 2000);
    EXPECT(splice(from, NULL, ends[1], NULL, 4000, 0) == 4000);
    EXPECT(splice(ends[0], NULL, create("spliced"), NULL, 4000, 0) == 4000);
    tellOf("from", 7000, 7000);
    tellOf("sent", 0, 1000);
    tellOf("ranged", 0, 2000);
    tellOf("spliced", 0, 4000);
    tellOf("pipe*", 4000, 4000);
}

ROUTINE static void sockets(void) {
    int ends[2];
    EXPECT(socketpair(AF_UNIX, SOCK_DGRAM, 0, ends) == 0);
    struct iovec part = {bytes, 30};
    struct mmsghdr messages[2] = {{{.msg_iov = &part, .msg_iovlen = 1}, 0},
                                  {{.msg_iov = &part, .msg_iovlen = 1}, 0}};
    EXPECT(sendmmsg(ends[0], messages, 2, 0) == 2 && recvmmsg(ends[1], messages, 2, 0, NULL) == 2);
    EXPECT(sendmsg(ends[0], &messages[0].msg_hdr, 0) == 30);
    EXPECT(recvmsg(ends[1], &messages[0].msg_hdr, 0) == 30);
    tellOf("unix socket*", 90, 90);

    struct sockaddr_in own = {.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
    socklen_t length = sizeof own;
    const int listener = socket(AF_INET, SOCK_STREAM, 0);
    const int client = socket(AF_INET, SOCK_STREAM, 0);
    EXPECT(bind(listener, (struct sockaddr*)&own, length) == 0 && listen(listener, 1) == 0);
    EXPECT(getsockname(listener, (struct sockaddr*)&own, &length) == 0);
    EXPECT(connect(client, (struct sockaddr*)&own, length) == 0);
    EXPECT(send(client, bytes, 500, 0) == 500);
    EXPECT(recv(accept(listener, NULL, NULL), bytes, 500, MSG_WAITALL) == 500);
    tellOf("tcp socket 127.0.0.1:* to 127.0.0.1:*", 500, 500);
}

// Blocks 1 to 3 in turn, 9 by a seek, 20 by its offset, and 21 by appending.
ROUTINE static void seeks(void) {
    const int file = create("blocks");
    for (int block = 0; block < 3; ++block) WRITE(file, 512);
    EXPECT(lseek(file, 8L * 512, SEEK_SET) >= 0 && pwrite(file, bytes, 512, 19L * 512) == 512);
    WRITE(file, 100);
    WRITE(open("blocks", O_WRONLY | O_APPEND), 7);
    EXPECT(lseek(file, 512, SEEK_SET) >= 0);
    READ(file, 1024);
    tellOf("blocks", 1024, 2155);
}

ROUTINE static void buffers(void) {
    FILE* const file = fopen("buffered", "w");
    EXPECT(file != NULL);
    for (int i = 0; i < 10; ++i) fputs("ten bytes\n", file);
    fflush(file);  // the flushing line
    fclose(file);
    tellOf("buffered", 0, 100);
}

ROUTINE static void goesUnseen(void) {
    const int file = create("mapped");
    WRITE(file, 4096);
    EXPECT(mmap(NULL, 4096, PROT_READ, MAP_SHARED, file, 0) != MAP_FAILED);
    struct io_uring_params parameters = {0};
    tell("has", "io_uring", syscall(SYS_io_uring_setup, 4, &parameters) >= 0);
}

ROUTINE static void namesOddly(void) {
    char name[256] = {0};
    for (int byte = 1; byte < 256; ++byte) name[byte - 1] = (char)(byte == '/' ? '_' : byte);
    WRITE(create(name), 77);
    WRITE(create("=1+1,\"\x1b]0;title\x07\xe2\x80\xae"), 88);
}

enum { floodingThreads = 4, callsOfEach = 150000 };

ROUTINE static void* flood(void* unused) {
    const int sink = open("/dev/null", O_WRONLY);
    for (int i = 0; i < callsOfEach; ++i) {
        WRITE(sink, 3);
        syscall(SYS_getppid);
    }
    return unused;
}

ROUTINE static void floods(void) {
    pthread_t threads[floodingThreads];
    for (int i = 0; i < floodingThreads; ++i) threads[i] = startThread(flood);
    for (int i = 0; i < floodingThreads; ++i) joinThread(threads[i]);
    tell("calls", "each", floodingThreads * callsOfEach);
}

static void floodsTwice(void) {
    floods();
    puts("ready");
    while (access("go", F_OK) != 0) usleep(1000);
    floods();
}

MAIN_WITH_MODES(MODE(duplicates), MODE(forksAndExecs), MODE(inherits), MODE(renames), MODE(vectors),
                MODE(copies), MODE(sockets), MODE(seeks), MODE(buffers), MODE(goesUnseen),
                MODE(namesOddly), MODE(floods), MODE(floodsTwice))
