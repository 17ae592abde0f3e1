// Code that a rewriter may take for something else. Every line runs, but for a dropped routine.
#include "../truth.h"

static volatile int sink;

// The table lies among the instructions, and looks like some.
ROUTINE static int readsOwnTable(long index) {
    int value = 0;
    __asm__(
        "lea 1f(%%rip), %%rax; movzbl (%%rax,%1), %0; jmp 2f\n"
        "1: .byte 0x90, 0x50, 0x58, 0xc3, 0x31, 0xc0, 0x90, 0x90\n"
        "2:"
        : "=r"(value)
        : "r"(index)
        : "rax");
    return value;
}

// This one lies between routines.
__asm__(".pushsection .text; looseTable: .byte 0xe8, 0x48, 0xcc, 0xe9, 0x0f; .popsection");
extern const unsigned char looseTable[5];

ROUTINE static void oneByte(void) {}
ROUTINE static void anotherByte(void) {}

ROUTINE static void afterTheBytes(void) {
    sink += 1;
}

// With a view, the assembler starts the row at once.
ROUTINE static long hasRowInsideInstruction(void) {
    long value = 0;
#define TEXT(number) #number
#ifdef __clang__  // whose own assembler has no views, and needs none
#define ROW(line) ".loc 0 " TEXT(line) "\n"
#else
#define ROW(line) ".loc 1 " TEXT(line) " view .Linside\n"
#endif
    __asm__ volatile(".byte 0x48, 0xb8, 1, 2\n" ROW(__LINE__) ".byte 3, 4, 5, 6, 7, 8"
                     : "=a"(value));
    return value;
}

// The jump skips a prefix.
ROUTINE static void jumpsIntoInstruction(void) {
    __asm__ volatile("jmp 1f; lock; 1: incl %0" : "+m"(sink));
}

// Once the linker drops it, its rows start at address 0 and reach over the live routines.
void dropped(void) {
    sink = 5;                                  // dropped
    __asm__ volatile(".fill 4500, 1, 0x90");   // dropped
    __asm__ volatile(".fill 32768, 1, 0x90");  // dropped
}

int main(void) {
    for (int turn = 0; turn < 5; ++turn) {
        printf("%x %x %lx\n", readsOwnTable(turn), looseTable[turn], hasRowInsideInstruction());
        oneByte();
        anotherByte();
        afterTheBytes();
        jumpsIntoInstruction();
    }
    printf("%d\n", sink);
    return 0;
}
