// A tile's registers. They take whole words only.

#ifndef DEVICES_H
#define DEVICES_H

#ifdef __ASSEMBLER__
#define DEVICE(offset) (-256 + (offset))(zero)
#else
#define DEVICE(offset) (*(volatile uint32_t *)(0xffffff00 + (offset)))
#endif

#define NETWORK_NODE DEVICE(0x00)
#define NETWORK_MESH DEVICE(0x04) // rows << 16 | columns
#define NETWORK_STATUS DEVICE(0x08)
#define NETWORK_ENABLE DEVICE(0x0c) // the flags that interrupt
#define NETWORK_TO DEVICE(0x10)
#define NETWORK_SEND DEVICE(0x14)
#define NETWORK_SEND_LAST DEVICE(0x18)
#define NETWORK_RECEIVE DEVICE(0x1c)

#define TILE_CONSOLE DEVICE(0x20)
#define TILE_EXIT DEVICE(0x24)  // the address of the code
#define TILE_FAULT DEVICE(0x28) // the address of a text, or 0 for the latest exception
#define TILE_STACK_LIMIT DEVICE(0x2c)
#define TILE_RAM_BYTES DEVICE(0x30)

// The flags in NETWORK_STATUS. Its upper half is the node that sent the waiting word.
#define NETWORK_HAS_WORD 1
#define NETWORK_WORD_IS_LAST 2
#define NETWORK_HAS_ROOM 4

#define MSTATUS_INTERRUPTS 8
#define MTVEC_VECTORED 1

#ifndef __ASSEMBLER__
#include <stdint.h>

// Returns what interrupts_restore() needs.
static inline uint32_t interrupts_disable(void)
{
    uint32_t before;

    __asm__ volatile("csrrci %0, mstatus, %1" : "=r"(before) : "i"(MSTATUS_INTERRUPTS) : "memory");
    return before;
}

static inline void interrupts_restore(uint32_t before)
{
    __asm__ volatile("csrw mstatus, %0" : : "r"(before) : "memory");
}
#endif

#endif
