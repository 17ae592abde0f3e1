// calling writes|faults COUNT: that many writes of a byte, or page faults, 20 frames deep.
#include <fcntl.h>
#include <sys/mman.h>
#include <sys/prctl.h>

#include "../programs/truth.h"

static void writes(long count) {
    const int sink = open("/dev/null", O_WRONLY);
    for (long i = 0; i < count; ++i) EXPECT(write(sink, "", 1) == 1);
}

static void faults(long count) {
    const long page = 4096;
    const long pages = 1000;
    prctl(PR_SET_THP_DISABLE, 1, 0, 0, 0);
    char* const memory =
        mmap(NULL, pages * page, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    for (long i = 0; i < count; ++i) {
        if (i % pages == 0) madvise(memory, pages * page, MADV_DONTNEED);
        ((volatile char*)memory)[i % pages * page] = 1;
    }
}

ROUTINE static void descend(int depth, void (*work)(long), long count) {
    if (depth == 0) {
        work(count);
    } else {
        descend(depth - 1, work, count);
    }
}

int main(int argc, char** argv) {
    // With three of libc's frames, main, the work and write, that makes 20.
    const int depth = 13;
    EXPECT(argc == 3);
    descend(depth, strcmp(argv[1], "writes") == 0 ? writes : faults, atol(argv[2]));
}
