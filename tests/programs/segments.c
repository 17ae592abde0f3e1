// Takes the gs register by an instruction, as Wine and sandboxes for WebAssembly do.
#include <asm/hwcap2.h>
#include <sys/auxv.h>

#include "truth.h"

int main(void) {
    static long cells[4096] = {42};
    long first = 42;
    if ((getauxval(AT_HWCAP2) & HWCAP2_FSGSBASE) != 0) {
        __asm__ volatile("wrgsbase %0" : : "r"(cells));
        SPIN(0.03);
        __asm__ volatile("mov %%gs:0, %0" : "=r"(first));
    }
    printf("%ld\n", first);
    for (int i = 1; i < 4096; ++i) EXPECT(cells[i] == 0);
    return 0;
}
