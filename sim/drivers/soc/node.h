// What the driver knows of one node: its reference, where it is, and whether it is getting
// anywhere.

#ifndef SOC_NODE_H
#define SOC_NODE_H

#include "input.h"
#include "lockstep.h"

enum { NODE_CALLS = 64, NODE_RA = 1, NODE_T0 = 5 };

// The state at the start of a watch. A node that comes back to it, having changed nothing, spins.
struct watch {
    uint32_t pc, x[32];
    uint64_t changes, steps;
    bool has_come_back;
};

struct node {
    struct soc_hart hart;
    uint64_t steps;
    uint32_t last_pc;
    unsigned depth;             // of calls
    uint32_t calls[NODE_CALLS]; // the addresses of the latest, in a ring
    struct watch watch;
    bool has_stalled;          // it retired nothing in the last watch
    bool is_idle;              // its EARTH unit has nothing for it
    struct soc_step exception; // the latest

    const soc_program *program;
    GString *output;
    size_t output_shown;
    bool has_exited;
    int32_t exit_code;
    uint64_t cycles, instructions; // until it exited
    uint64_t traps;
};

// Keeps track after the reference has retired an instruction.
static inline void node_retired(struct node *node, const struct soc_step *step)
{
    enum { JAL = 0x6f, JALR = 0x67, RETURN = 0x8067, RETURN_BY_T0 = 0x28067 };
    const uint32_t receive_register = SOC_DEVICES + 0x1c;
    struct soc_hart *hart = &node->hart;

    if (G_UNLIKELY((hart->instruction & 0x7f & ~(JAL ^ JALR)) == JALR)) {
        if (step->rd == NODE_RA || step->rd == NODE_T0)
            node->calls[node->depth++ % NODE_CALLS] = step->pc;
        else if ((hart->instruction == RETURN || hart->instruction == RETURN_BY_T0) && node->depth)
            node->depth--;
    }
    if (G_UNLIKELY(step->address >= SOC_UNIT))
        hart->changes += step->lanes || step->address == receive_register;
    if (G_UNLIKELY(hart->pc == node->watch.pc) && hart->changes == node->watch.changes)
        node->watch.has_come_back |= memcmp(hart->x, node->watch.x, sizeof hart->x) == 0;
    node->last_pc = step->pc;
}

void node_stop_counting(struct node *node, int64_t last_cycle);

// Starts a new watch. Returns whether, in the last, it retired nothing or only spun.
bool node_renew_watch(struct node *node);

// Whether its next instruction is one that may keep a working core waiting. This may write to the
// reference's RAM, so it is for a run that is ending.
bool node_may_wait(struct node *node);

// Whether the load or store just retired has its address as a constant, and not from a pointer.
bool node_names_register(const struct node *node, const struct soc_step *step);

// The name of the function that holds the address.
const char *node_function(const struct node *node, uint32_t address);

// These return text that the caller must g_free().

// As in "at 0x00100120 in f, called from g, main".
char *node_place(const struct node *node, uint32_t pc);

// The string at that address in its RAM.
char *node_text_at(const struct node *node, uint32_t address);

// What it wrote to its console, as valid UTF-8.
char *node_output(const struct node *node);

// Prints the part of its output that is new, after its number if `is_labelled`.
void node_show_output(struct node *node, bool is_labelled);

#endif
