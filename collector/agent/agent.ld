/* The agent is one flat block that runs at any address: code, then zeroed data. Nothing relocates
   or initialises it, so static data may hold no pointer and no value but zero. */
ENTRY(bootEntry)
SECTIONS {
    . = 0;
    .text : {
        HIDDEN(agentStart = .);
        KEEP(*(.text.boot))
        HIDDEN(hooksStart = .);
        *(.text.hooks)
        HIDDEN(hooksEnd = .);
        *(.text*)
        HIDDEN(agentCodeEnd = .);
        *(.rodata*)
    }
    .bss ALIGN(4096) : {
        HIDDEN(agentDataStart = .);
        *(.bss*)
        . = ALIGN(4096);
        HIDDEN(agentDataEnd = .);
    }
    .data : { *(.data*) *(.init_array*) *(.got) }
    .rela.dyn : { *(.rela*) }
    /DISCARD/ : { *(.eh_frame*) *(.note*) *(.comment) }
}
ASSERT(SIZEOF(.data) == 0 && SIZEOF(.rela.dyn) == 0, "the agent has data that needs initialising")
ASSERT(agentDataEnd - agentStart <= 64 * 4096, "the agent has outgrown agentBytes")
