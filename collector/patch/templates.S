// The machine code that copies of routines are made with. An operand that is to be filled in comes
// last in its template.

#include "collector/agent/layout.h"

.macro template name
    .globl pcaTemplate\name
pcaTemplate\name:
    .byte 9f - 8f
8:
.endm
.macro done
9:
.endm

// Out of reach of a one-byte operand.
#define FAR 0x10000

    .section .rodata

template Count
    incq %gs:FAR
done

// Where the flags are live. They are kept below the red zone.
template SkipRedZone
    lea -128(%rsp), %rsp
done
template PushFlags
    pushfq
done
template PopFlags
    popfq
done
template UnskipRedZone
    lea 128(%rsp), %rsp
done

template Jump
    jmp . + FAR
done
template ShortJump
    jmp .
done
// Adding a condition to the opcode gives the others.
template Branch
    jo . + FAR
done
template ShortBranch
    jo .
done

// A call that cannot stay where it was. A real one keeps the processor's own stack of return
// addresses in step; the processor would ignore one to the very next instruction.
template CallAhead
    call 1f
    int3
1:
done
template MoveReturnAddress
    addq $FAR, (%rsp)
done
template PopTarget
    pop %r11
done
template JumpToTarget
    jmp *%r11
done

// Before the entry's counter: a stack that is about to overflow does so here, in the program's own
// routine and with nothing half counted. No hook goes deeper.
template TouchStack
    testb %al, -256(%rsp)
done

// The call tree's hooks. These two follow the entry's counter, which tells them the routine.
template EnterRoutine
    call *%gs:PCA_THREAD_ENTER_HOOK
done
template EnterLeaf
    call *%gs:PCA_THREAD_LEAF_HOOK
done
template LeaveRoutine
    call *%gs:PCA_THREAD_LEAVE_HOOK
done
template CompareTopRoutine
    cmpl $FAR, %gs:PCA_THREAD_TOP_ROUTINE
done
template ResumeRoutineUnlessEqual
    je 1f
    call *%gs:PCA_THREAD_RESUME_HOOK
1:
done

template CompareEvent
    cmpl $FAR, %gs:PCA_SLOT_EVENT
done
template TrapUnlessEqual
    je 1f
    int3
1:
done

template Trap
    int3
done

    .section .note.GNU-stack, "", @progbits
