// From reset to main, and the trap vectors. The loader has already zeroed .bss.

#include "devices.h"

#define EXTERNAL_INTERRUPT 11

    .section .text.start, "ax"
    .globl _start
    .type _start, @function
_start:
    .option push
    .option norelax
    la gp, __global_pointer$
    .option pop
    la tp, __tls_base
    la t0, _start
    lw t1, TILE_RAM_BYTES
    add sp, t0, t1
    la t0, __heap_start
    sw t0, TILE_STACK_LIMIT

    la t0, vectors_between_messages + MTVEC_VECTORED
    csrw mtvec, t0
    li t0, 1 << EXTERNAL_INTERRUPT
    csrw mie, t0
    call messages_start
    csrsi mstatus, MSTATUS_INTERRUPTS

    call __libc_init_array
    li a0, 0
    la a1, no_arguments
    call main
    call exit
    .size _start, . - _start

// Two tables, a word apart. Which is in use says whether a message is half received.
    .globl vectors_between_messages, vectors_within_message
    .type vectors_between_messages, @function
vectors_between_messages:
    j exception_handler
vectors_within_message:
    j exception_handler
    .skip 4 * (EXTERNAL_INTERRUPT - 2)
    j on_new_message
    j on_more_of_message
    .size vectors_between_messages, . - vectors_between_messages

    .weak exception_handler
    .type exception_handler, @function
exception_handler:
    sw zero, TILE_FAULT
    j exception_handler
    .size exception_handler, . - exception_handler

    .section .rodata.no_arguments, "a"
    .balign 4
no_arguments:
    .word 0
