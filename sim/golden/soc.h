// An RV32IM hart in machine mode, one instruction at a time, from the RISC-V manuals.

#ifndef GOLDEN_SOC_H
#define GOLDEN_SOC_H

#include <stdbool.h>
#include <stdint.h>

// mcause, with its top bit moved down to bit 4.
enum soc_cause {
    SOC_MISALIGNED_JUMP = 0,
    SOC_FETCH_FAULT = 1,
    SOC_ILLEGAL_INSTRUCTION = 2,
    SOC_BREAKPOINT = 3,
    SOC_MISALIGNED_LOAD = 4,
    SOC_LOAD_FAULT = 5,
    SOC_MISALIGNED_STORE = 6,
    SOC_STORE_FAULT = 7,
    SOC_ENVIRONMENT_CALL = 11,
    SOC_INTERRUPT = 16 + 11,
};

// SOC_UNDEFINED: the instruction lies in memory that was never written, so anything may happen.
enum soc_outcome { SOC_RETIRED = 1, SOC_TRAPPED, SOC_UNDEFINED };

// What one instruction did. A member that does not apply is 0.
struct soc_step {
    uint8_t outcome, cause;
    uint8_t rd;    // the register written
    uint8_t lanes; // the bytes stored, within their word
    uint32_t pc;
    uint32_t address; // of a load or a store; for a trap, mtval
    uint32_t value;   // for rd, or the bytes stored in their lanes
};

// What a hart cannot know by itself.
struct soc_world {
    uint64_t cycle;   // since reset
    uint32_t reading; // what rd gets from a device, from mip, or from bytes never written
    bool interrupts;  // an interrupt comes before this instruction, if it is enabled
};

// Devices take whole words only.
struct soc_map {
    uint32_t ram, ram_bytes, devices, device_bytes;
};

struct soc_hart {
    uint32_t x[32], pc;
    uint32_t instruction; // the last one fetched
    uint32_t id, mstatus, mie, mtvec, mscratch, mepc, mcause, mtval;
    uint64_t minstret, mcycle_lead; // mcycle is the world's cycle and this
    uint64_t changes;               // counts stores that altered the RAM, and reads of a counter

    struct soc_map map;
    uint8_t *ram, *written; // the second has a bit for each byte of the first
};

// Just out of reset, at the start of its RAM. Returns false if memory runs out.
bool soc_hart_open(struct soc_hart *hart, uint32_t id, struct soc_map map);
void soc_hart_close(struct soc_hart *hart);

// A write by anyone, to some lanes of the word at an aligned address in the RAM.
void soc_hart_write(struct soc_hart *hart, uint32_t address, unsigned lanes, uint32_t word);

bool soc_hart_takes_interrupts(const struct soc_hart *hart);

struct soc_step soc_hart_step(struct soc_hart *hart, const struct soc_world *world);

// Ones in each byte that `lanes` picks.
static inline uint32_t soc_lane_mask(unsigned lanes)
{
    return (lanes * 0x00204081u & 0x01010101u) * 0xff;
}

#endif
