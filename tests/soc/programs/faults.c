// Node 1 calls the function that -D FAULT names.

#include <assert.h>
#include <soc.h>
#include <stdio.h>
#include <stdlib.h>

#ifndef FAULT
#define FAULT illegal
#endif

#define WAY static __attribute__((noipa, unused)) int

static volatile uintptr_t zero;
static int words[64];

WAY illegal(void)
{
    __asm__ volatile(".word 0xffffffff");
    return 0;
}

WAY read_null(void)
{
    return *(int *)zero;
}

// The registers lie just below 0, and the exit register at -220.
WAY write_below_null(void)
{
    return ((int *)zero)[-55] = 0;
}

WAY write_stack_limit_by_pointer(void)
{
    return *(int *)(zero - 212) = 0;
}

WAY read_below_null(void)
{
    int *volatile pointer = (int *)zero - 64;

    return *pointer;
}

WAY write_below_constant_null(void)
{
    return *(volatile int *)-220 = 0;
}

WAY write_past_ram(void)
{
    return *(int *)(zero + 0x110000) = 0;
}

WAY read_odd(void)
{
    return *(int *)((uintptr_t)words + zero + 1);
}

WAY write_odd(void)
{
    return *(short *)((uintptr_t)words + zero + 1) = 0;
}

WAY call_null(void)
{
    return ((int (*)(void))zero)() + 1;
}

WAY call_unwritten(void)
{
    return ((int (*)(void))(zero + 0x10c000))() + 1;
}

WAY recurse(void)
{
    volatile int frame[16] = {0};

    return zero ? 0 : recurse() + frame[0];
}

WAY huge_frame(void)
{
    volatile char frame[2000000];

    frame[zero] = 0;
    return frame[0];
}

// The stack would fit in the RAM, but not beside the heap.
WAY stack_into_heap(void)
{
    static void *volatile kept;
    kept = malloc(30000);

    volatile char *frame = __builtin_alloca(zero + 30000);
    frame[0] = 0;
    return frame[0] + !kept;
}

WAY exit_code(void)
{
    exit(3);
}

WAY false_assertion(void)
{
    assert(zero == 1);
    return 0;
}

WAY send_nowhere(void)
{
    send_message(node_count(), 0, words, 4);
    return 0;
}

WAY send_large_id(void)
{
    send_message(0, MESSAGE_IDS, words, 4);
    return 0;
}

WAY receive_too_much(void)
{
    send_message(1, 0, words, 9);
    return (int)receive_message(0, words, 8) + 1;
}

WAY wait_behind_too_much(void)
{
    static void *volatile kept;

    for (size_t bytes = 4096; bytes >= 16; bytes /= 2)
        while ((kept = malloc(bytes)))
            continue;
    send_message(1, 0, words, 16);
    return (int)receive_message(1, words, 4) + 1;
}

WAY wait_for_nothing(void)
{
    return (int)receive_message(7, words, 4) + 1;
}

WAY spin_on_a_flag(void)
{
    while (!zero)
        (void)node_id();
    return 0;
}

WAY count_for_ever(void)
{
    while (++zero)
        continue;
    return 0;
}

WAY flood_itself(void)
{
    while (!zero)
        send_message(1, 0, words, sizeof words);
    return 0;
}

int main(void)
{
    if (node_id() != 1)
        return 0;
    printf("last words");
    return FAULT() != 0;
}
