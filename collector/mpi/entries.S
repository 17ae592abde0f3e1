// The wrapper's exported symbols. All of MPI's arguments are integers or pointers, in C and in
// Fortran, so one piece of code can pass on those of any function without knowing them.
//
// mpi_functions.h is made from the MPI's own header. Each line is FUNCTION(Send, send).

    .set functionCount, 0

// The data is an Entry of call.h.
.macro entry symbol, name, fortran
    .data
    .balign 8
1:  .quad 0, 0, 2f, 3f
    .short functionCount
    .byte \fortran
    .section .rodata
2:  .asciz "\symbol"
3:  .asciz "\name"
    .text
    .globl \symbol
    .type \symbol, @function
\symbol:
    .cfi_startproc
    lea 1b(%rip), %r11
    jmp pca_mpi_wrapper
    .cfi_endproc
    .size \symbol, . - \symbol
.endm

// Fortran's bindings come back for the C function under either of its names.
.macro function name, lower
    entry MPI_\name, \name, 0
    entry PMPI_\name, \name, 0
    entry mpi_\lower\()_, \name, 1
    entry mpi_\lower\()_f08_, \name, 1
    entry mpi_\lower\()_f08ts_, \name, 1
    .set functionCount, functionCount + 1
.endm

#define FUNCTION(name, lower) function name, lower
#include "mpi_functions.h"

.macro pushWord operand:vararg
    push \operand
    .cfi_adjust_cfa_offset 8
.endm

// Builds a Frame of call.h.
    .text
    .type pca_mpi_wrapper, @function
pca_mpi_wrapper:
    .cfi_startproc
    lea 8(%rsp), %r10
    pushWord %rax  // for alignment
    pushWord %rbx
    pushWord %rbp
    pushWord %r10
    pushWord -8(%r10)
    .irp word, 9, 8, 7, 6, 5, 4, 3, 2, 1, 0
    pushWord 8 * \word(%r10)
    .endr
    .irp register, r9, r8, rcx, rdx, rsi, rdi
    pushWord %\register
    .endr
    mov %r11, %rdi
    mov %rsp, %rsi
    call enterMpi
    add $21 * 8, %rsp
    .cfi_adjust_cfa_offset -21 * 8
    ret
    .cfi_endproc
    .size pca_mpi_wrapper, . - pca_mpi_wrapper

    .section .note.GNU-stack, "", @progbits
