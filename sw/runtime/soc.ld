/* Code, data and the heap from the bottom of the RAM up; the stack from its top down.
   A program asks the tile for the RAM's size, so one file serves every size that it fits. */

ENTRY(_start)

PHDRS
{
    code PT_LOAD;
    data PT_LOAD;
    tls PT_TLS;
}

SECTIONS
{
    . = 0x100000;

    .text : { KEEP(*(.text.start)) *(.text .text.*) } :code
    .rodata : { *(.rodata .rodata.* .srodata .srodata.*) } :code

    .data : ALIGN(8) {
        __preinit_array_start = .;
        KEEP(*(.preinit_array))
        __preinit_array_end = .;
        __init_array_start = .;
        KEEP(*(SORT_BY_INIT_PRIORITY(.init_array.*) .init_array))
        __init_array_end = .;
        __fini_array_start = .;
        KEEP(*(SORT_BY_INIT_PRIORITY(.fini_array.*) .fini_array))
        __fini_array_end = .;

        *(.data .data.*)
        . = ALIGN(8);
        __global_pointer$ = . + 0x7c0;
        *(.sdata .sdata.*)
    } :data

    /* There is one thread, so errno and its kind are used where they lie. */
    .tdata : ALIGN(16) { *(.tdata .tdata.*) } :data :tls
    .tbss : ALIGN(16) { *(.tbss .tbss.* .tcommon) } :data :tls
    __tls_base = SIZEOF(.tdata) ? ADDR(.tdata) : ADDR(.tbss);

    .bss (ADDR(.tbss) + SIZEOF(.tbss)) : {
        *(.sbss .sbss.* .bss .bss.* COMMON)
        . = ALIGN(16);
    } :data
    __heap_start = .;

    /DISCARD/ : { *(.eh_frame .eh_frame.* .note .note.*) }
}
