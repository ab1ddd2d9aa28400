// What picolibc needs of a machine, and what a node knows of itself.

#include "devices.h"
#include "soc.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/lock.h>
#include <sys/time.h>
#include <sys/times.h>
#include <unistd.h>

// What the heap leaves below the stack pointer.
enum { STACK_RESERVE = 2048 };

unsigned node_id(void)
{
    return NETWORK_NODE;
}

unsigned mesh_columns(void)
{
    return NETWORK_MESH & 0xffff;
}

unsigned mesh_rows(void)
{
    return NETWORK_MESH >> 16;
}

unsigned node_count(void)
{
    return mesh_columns() * mesh_rows();
}

void node_fault(const char *why)
{
    __asm__ volatile("" : : : "memory"); // the host reads the text
    for (;;)
        TILE_FAULT = (uintptr_t)why;
}

void abort(void)
{
    node_fault("the program aborted");
}

// A node that has finished discards its messages, so that nobody waits for it.
void _exit(int status)
{
    volatile int code = status;

    interrupts_disable();
    TILE_EXIT = (uintptr_t)&code;
    for (;;)
        (void)NETWORK_RECEIVE;
}

static int console_put(char byte, FILE *file)
{
    (void)file;
    TILE_CONSOLE = (unsigned char)byte;
    return (unsigned char)byte;
}

static int console_get(FILE *file)
{
    (void)file;
    return _FDEV_EOF;
}

static FILE console = FDEV_SETUP_STREAM(console_put, console_get, NULL, _FDEV_SETUP_RW);
FILE *const stdin = &console, *const stdout = &console, *const stderr = &console;

// Time starts at reset, and a cycle counts as a microsecond: one tick of clock().
static uint64_t microseconds(void)
{
    for (;;) {
        uint32_t high, low, later_high;

        __asm__ volatile("rdcycleh %0; rdcycle %1; rdcycleh %2"
                         : "=r"(high), "=r"(low), "=r"(later_high));
        if (high == later_high)
            return (uint64_t)high << 32 | low;
    }
}

clock_t times(struct tms *used)
{
    *used = (struct tms){.tms_utime = (clock_t)microseconds()};
    return used->tms_utime;
}

int gettimeofday(struct timeval *restrict now, void *restrict zone)
{
    uint64_t time = microseconds();

    (void)zone;
    *now = (struct timeval){(time_t)(time / 1000000), (suseconds_t)(time % 1000000)};
    return 0;
}

// The stack may use whatever the heap has not.
void *sbrk(ptrdiff_t bytes)
{
    extern char __heap_start[];
    static char *end = __heap_start;
    char *start = end;

    if (bytes > (char *)__builtin_frame_address(0) - STACK_RESERVE - end) {
        errno = ENOMEM;
        return (void *)-1;
    }
    end += bytes;
    TILE_STACK_LIMIT = (uintptr_t)end;
    return start;
}

// Messages are allocated during interrupts, so the library's lock keeps those out.
struct __lock {
    unsigned depth;
    uint32_t interrupts;
} __lock___libc_recursive_mutex;

void __retarget_lock_acquire_recursive(_LOCK_T lock)
{
    uint32_t interrupts = interrupts_disable();

    if (lock->depth++ == 0)
        lock->interrupts = interrupts;
}

void __retarget_lock_release_recursive(_LOCK_T lock)
{
    if (--lock->depth == 0)
        interrupts_restore(lock->interrupts);
}
