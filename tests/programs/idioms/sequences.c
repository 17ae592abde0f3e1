// A restartable sequence, as allocators use for their caches. The kernel must break it off.
#include <signal.h>
#include <sys/rseq.h>

#include "entries.h"

static volatile int released;

static void release(int signal) {
    released = signal;
}

// It spins until the handler has run, so only by the kernel's doing does it end at `aborted`.
ROUTINE static int isBrokenOff(struct rseq* area) {
    ENTERED();
    __asm__ goto(
        ".pushsection __rseq_cs, \"aw\"; .balign 32\n"
        "3: .long 0, 0; .quad 1f, 2f - 1f, 4f\n"
        ".popsection\n"
        "lea 3b(%%rip), %%rax; mov %%rax, %0\n"
        "1: cmpl $0, %1; je 1b\n"
        "2: .pushsection __rseq_failure, \"ax\"\n"
        ".byte 0x0f, 0xb9, 0x3d; .long %c2\n"
        "4: jmp %l3\n"
        ".popsection"
        :
        : "m"(area->rseq_cs), "m"(released), "i"(RSEQ_SIG)
        : "rax", "memory"
        : aborted);
    return 0;
aborted:
    return 1;
}

int main(void) {
    struct rseq* area = (struct rseq*)((char*)__builtin_thread_pointer() + __rseq_offset);
    int brokenOff = 0;
    ENTERED();
    EXPECT(__rseq_size != 0);
    signal(SIGALRM, release);
    for (int turn = 0; turn < 20 && !brokenOff; ++turn) {
        released = 0;
        ualarm(20000, 0);
        brokenOff = isBrokenOff(area);
    }
    printf("broken off %d\n", brokenOff);
    return 0;
}
