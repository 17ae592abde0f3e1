// The ways into and out of the agent. interruption.cpp depends on the order of the labels.

#include <asm/unistd.h>

#include "collector/agent/layout.h"

#define PROT_READ_WRITE 3
#define MAP_PRIVATE_FIXED_ANONYMOUS 0x32

.macro label name
    .globl \name
    .hidden \name
\name:
.endm

// A system call clobbers rcx and r11, so the stubs and this code are free to use those.
.macro eachRegister operation
    \operation r8, PCA_SAVED_R8
    \operation r9, PCA_SAVED_R9
    \operation r10, PCA_SAVED_R10
    \operation r12, PCA_SAVED_R12
    \operation r13, PCA_SAVED_R13
    \operation r14, PCA_SAVED_R14
    \operation r15, PCA_SAVED_R15
    \operation rdi, PCA_SAVED_RDI
    \operation rsi, PCA_SAVED_RSI
    \operation rbp, PCA_SAVED_RBP
    \operation rbx, PCA_SAVED_RBX
    \operation rdx, PCA_SAVED_RDX
    \operation rax, PCA_SAVED_RAX
    \operation rsp, PCA_SAVED_RSP
.endm
.macro save register, offset
    mov %\register, %gs:\offset
.endm
.macro restore register, offset
    mov %gs:\offset, %\register
.endm

.macro loadArguments from:vararg
    mov 8 + \from, %rsi
    mov 16 + \from, %rdx
    mov 24 + \from, %r10
    mov 32 + \from, %r8
    mov 40 + \from, %r9
    mov 0 + \from, %rdi
.endm

// The bootstrap jumps here with the shared area in r13 and the program's entry in r12. If this
// returns, the agent could not start, and the program runs without it.
    .section .text.boot, "ax"
label bootEntry
    lea agentDataStart(%rip), %rdi
    lea agentDataEnd(%rip), %rsi
    sub %rdi, %rsi
    mov $PROT_READ_WRITE, %edx
    mov $MAP_PRIVATE_FIXED_ANONYMOUS, %r10d
    mov $-1, %r8
    xor %r9d, %r9d
    mov $__NR_mmap, %eax
    syscall
    cmp %rax, %rdi
    jne 1f
    mov %rsp, %rbx
    lea bootStackTop(%rip), %rsp
    mov %r13, %rdi
    mov %r12, %rsi
    mov %rbx, %rdx
    call bootAgent
    mov %rbx, %rsp
1:  xor %edx, %edx  // a start-up routine takes this for a function to run at exit
    jmp *%r12

    .bss
    .balign 16
    .skip 8192
bootStackTop:
label processEntry
    .skip 8

    .text
// Every stub jumps here, with its own address in rcx.
label enterAgent
    jmp *processEntry(%rip)
label enterByThread
    jmp *%gs:PCA_THREAD_ENTRY
label enterPassive
    lea PCA_STUB_PLAIN_CALL(%rcx), %r11
    jmp *%r11
label enterActive
    eachRegister save
    mov %rcx, %gs:PCA_THREAD_STUB
    movb $0, %gs:PCA_THREAD_CALL_DONE
label registersSaved
    mov %gs:PCA_THREAD_STACK_TOP, %rsp
    pushfq
    popq %gs:PCA_SAVED_FLAGS
label flagsSaved
    cld
    call beforeCall
    cmpb $0, %gs:PCA_THREAD_CALL_DONE
    jne resultSaved

    // The call is made on the program's stack and with its registers, where a garbage collector or
    // a leak checker that stops the thread expects to find them.
    mov %gs:PCA_THREAD_SELF, %rcx
    loadArguments PCA_THREAD_ARGUMENTS(%rcx)
    restore rax, PCA_SAVED_RAX
    restore rsp, PCA_SAVED_RSP
label callInstruction
    syscall
label callReturned
    save rax, PCA_SAVED_RAX
    movb $1, %gs:PCA_THREAD_CALL_DONE
label resultSaved
    mov %gs:PCA_THREAD_STACK_TOP, %rsp
    call afterCall
label leaveAgent
    restore r11, PCA_SAVED_FLAGS
    push %r11
    popfq
    restore rcx, PCA_SAVED_RCX
    eachRegister restore
    jmp *%gs:PCA_THREAD_RESUME

// The next system call of a thread whose process the agent has left.
label enterRestoringAltStack
    lea -128(%rsp), %rsp
    push %rax
    push %rcx
    push %rsi
    push %rdi
    lea enterPassive(%rip), %rax
    mov %rax, %gs:PCA_THREAD_ENTRY
    mov %gs:PCA_THREAD_SELF, %rdi
    lea PCA_THREAD_ALT_STACK(%rdi), %rdi
    mov $0, %esi
    mov $__NR_sigaltstack, %eax
    syscall
    pop %rdi
    pop %rsi
    pop %rcx
    pop %rax
    lea 128(%rsp), %rsp
    jmp enterPassive

// The rest runs only while signals are held.

label returnFromSignal
    mov %rdi, %rsp
label returnFromWrapper
    mov $__NR_rt_sigreturn, %eax
    syscall

// The child leaves the parent's stack at once, since the two may share it.
label cloneWith
    push %rbx
    mov %rdx, %rbx
    mov %rdi, %rax
    mov %rsi, %rcx
    loadArguments 0(%rcx)
    syscall
    test %rax, %rax
    jz 1f
    pop %rbx
    ret
1:  mov PCA_THREAD_STACK_TOP(%rbx), %rsp
    mov %rbx, %rdi
    call startChild

// Another thread may take the stack as soon as it is marked free.
label exitFreeing
    movb $0, (%rsi)
    mov $__NR_exit, %eax
    syscall

// The kernel refuses while the stack pointer is in the old one.
label setRealAltStack
    mov %rsp, %r8
    xor %esp, %esp
    xor %esi, %esi
    mov $__NR_sigaltstack, %eax
    syscall
    mov %r8, %rsp
    ret

// The compiler calls these two of its own accord.
label memcpy
    mov %rdi, %rax
    mov %rdx, %rcx
    rep movsb
    ret

label memset
    mov %rdi, %r8
    mov %esi, %eax
    mov %rdx, %rcx
    rep stosb
    mov %r8, %rax
    ret

    .section .note.GNU-stack, "", @progbits
