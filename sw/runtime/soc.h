// What a program on the mesh can use, besides the C library.

#ifndef SOC_H
#define SOC_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// Node y * mesh_columns() + x is in column x of row y.
unsigned node_id(void);
unsigned node_count(void);
unsigned mesh_columns(void);
unsigned mesh_rows(void);

// The low words of the counters. Every node counts the same cycles.
static inline uint32_t read_cycles(void)
{
    uint32_t count;

    __asm__ volatile("rdcycle %0" : "=r"(count) : : "memory");
    return count;
}

static inline uint32_t read_instructions(void)
{
    uint32_t count;

    __asm__ volatile("rdinstret %0" : "=r"(count) : : "memory");
    return count;
}

// Stops the run, which fails with these words and this place.
_Noreturn void node_fault(const char *why);

// Takes any exception in place of the fault, if the program defines it.
void exception_handler(void) __attribute__((interrupt));

// Messages. One may have any size and alignment, and go to any node, the sender included. Those
// from one node with one id arrive in order. They are taken in by interrupt, and wait on the heap
// if they come before they are expected.

enum { MESSAGE_IDS = 4096 };

// Returns once the network has taken the last word.
void send_message(unsigned node, unsigned id, const void *data, size_t bytes);

// Waits for the oldest message with this id, and returns its size. More than `capacity` is a fault.
size_t receive_message(unsigned id, void *data, size_t capacity);

// The same in two halves, so that the message can land while the program does other work. The
// receipt and the data must stay in place until it has. Receipts for one id are served in turn.
struct receipt {
    struct receipt *next;
    uint32_t key;
    void *data;
    size_t bytes;
    volatile uint32_t arrival;
};

void expect_message(struct receipt *receipt, unsigned id, void *data, size_t capacity);
bool message_has_arrived(const struct receipt *receipt);
size_t await_message(const struct receipt *receipt);

// Once it has arrived.
unsigned message_sender(const struct receipt *receipt);

#endif
