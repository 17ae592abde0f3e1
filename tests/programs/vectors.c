// Keeps values in the widest registers that the processor has, through samples and system calls.
#include <sys/syscall.h>

#include "truth.h"

#define SPIN_AND_CALL "mov $200000, %%ecx; 1: dec %%ecx; jnz 1b; mov %2, %%eax; syscall;"

__attribute__((target("avx512f"))) static void carryInAvx512(const char* from, char* to) {
    __asm__ volatile("vmovdqu64 (%0), %%zmm31;" SPIN_AND_CALL "vmovdqu64 %%zmm31, (%1)"
                     :
                     : "r"(from), "r"(to), "i"(SYS_getppid)
                     : "rax", "rcx", "r11", "xmm31", "memory");
}

static void carryInAvx(const char* from, char* to) {
    __asm__ volatile("vmovdqu (%0), %%ymm0; vmovdqu 32(%0), %%ymm15;" SPIN_AND_CALL
                     "vmovdqu %%ymm0, (%1); vmovdqu %%ymm15, 32(%1)"
                     :
                     : "r"(from), "r"(to), "i"(SYS_getppid)
                     : "rax", "rcx", "r11", "xmm0", "xmm15", "memory");
}

int main(void) {
    const char pattern[64] = "Sixty-four bytes that fill one register from one end to another";
    const int wide = __builtin_cpu_supports("avx512f");
    puts(wide ? "AVX-512" : "AVX");
    tell("cpu", "main", phase);
    FOR_CPU_SECONDS(phase) {
        char copy[64] = "";
        (wide ? carryInAvx512 : carryInAvx)(pattern, copy);
        EXPECT(memcmp(pattern, copy, sizeof copy) == 0);
    }
    return 0;
}
