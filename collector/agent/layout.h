// Offsets that the assembly code shares with C++, which checks each where it defines the type.
#pragma once

#define PCA_SAVED_R8 0
#define PCA_SAVED_R9 8
#define PCA_SAVED_R10 16
#define PCA_SAVED_R12 32
#define PCA_SAVED_R13 40
#define PCA_SAVED_R14 48
#define PCA_SAVED_R15 56
#define PCA_SAVED_RDI 64
#define PCA_SAVED_RSI 72
#define PCA_SAVED_RBP 80
#define PCA_SAVED_RBX 88
#define PCA_SAVED_RDX 96
#define PCA_SAVED_RAX 104
#define PCA_SAVED_RCX 112
#define PCA_SAVED_RSP 120
#define PCA_SAVED_FLAGS 136

#define PCA_THREAD_ARGUMENTS 144
#define PCA_THREAD_SELF 192
#define PCA_THREAD_ENTRY 200
#define PCA_THREAD_STACK_TOP 208
#define PCA_THREAD_STUB 216
#define PCA_THREAD_RESUME 224
#define PCA_THREAD_ALT_STACK 232
#define PCA_THREAD_CALL_DONE 256

#define PCA_THREAD_ENTER_HOOK 264
#define PCA_THREAD_LEAVE_HOOK 272
#define PCA_THREAD_RESUME_HOOK 280
#define PCA_THREAD_LEAF_HOOK 288
#define PCA_THREAD_TOP_ROUTINE 296

#define PCA_SLOT_EVENT 4104
#define PCA_EVENT_NUMBER_BACK 7  // from the end of its trap

// How far before a hook's return address the operand is that tells the routine.
#define PCA_ENTER_ROUTINE_BACK 12
#define PCA_RESUME_ROUTINE_BACK 14

#define PCA_STUB_PLAIN_CALL 33
