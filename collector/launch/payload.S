// What the supervisor puts into a new program: the bootstrap, and the agent that it loads.

#include <asm/unistd.h>

#define MFD_CLOEXEC 1
#define MFD_ALLOW_SEALING 2
#define PROT_READ_WRITE 3
#define PROT_READ_EXEC 5
#define MAP_SHARED 1
#define MAP_PRIVATE 2

    .section .rodata
    .globl pcaBootstrap, pcaBootstrapLoad, pcaBootstrapEnd, pcaAgent, pcaAgentEnd

// Begins with the program's entry in r12 and r15. Left to itself, it closes the file that it made
// and starts the program. The supervisor moves it to pcaBootstrapLoad once the file is ready, in
// one step, so the program runs whenever the supervisor dies.
pcaBootstrap:
    mov $__NR_memfd_create, %eax
    lea 2f(%rip), %rdi
    mov $(MFD_CLOEXEC | MFD_ALLOW_SEALING), %esi
    syscall
    mov %rax, %r8
    jmp 1f

// The file is in r8, the size of the agent in r9, and that of the area to map after it in r14.
pcaBootstrapLoad:
    xor %edi, %edi
    mov %r14, %rsi
    mov $PROT_READ_WRITE, %edx
    mov $MAP_SHARED, %r10d
    mov $__NR_mmap, %eax
    syscall
    test %rax, %rax
    js 1f
    mov %rax, %r13

    mov %r9, %rsi
    xor %r9d, %r9d
    mov $PROT_READ_EXEC, %edx
    mov $MAP_PRIVATE, %r10d
    mov $__NR_mmap, %eax
    syscall
    test %rax, %rax
    cmovns %rax, %r15

1:  mov %r8d, %edi
    mov $__NR_close, %eax
    syscall
    xor %edx, %edx  // a start-up routine takes this for a function to run at exit
    jmp *%r15
2:  .asciz "pca"
pcaBootstrapEnd:

pcaAgent:
    .incbin "collector/agent/agent.bin"
pcaAgentEnd:

    .section .note.GNU-stack, "", @progbits
