#include "golden/soc_csrs.h"

enum {
    MSTATUS = 0x300,
    MISA = 0x301,
    MIE = 0x304,
    MTVEC = 0x305,
    MSTATUSH = 0x310,
    MSCRATCH = 0x340,
    MEPC = 0x341,
    MCAUSE = 0x342,
    MTVAL = 0x343,
    MIP = 0x344,
    MCYCLE = 0xb00,
    MINSTRET = 0xb02,
    CYCLE = 0xc00,
    INSTRET = 0xc02,
    UPPER_HALF = 0x80, // added to a counter's number
    MVENDORID = 0xf11,
    MARCHID = 0xf12,
    MIMPID = 0xf13,
    MHARTID = 0xf14,
};

enum { ENABLED = 1 << 3, WAS_ENABLED = 1 << 7, FROM_MACHINE_MODE = 3 << 11 }; // in mstatus
enum { EXTERNAL = 1 << 11 };                                                  // in mie and mip
enum { VECTORED = 1 };                                                        // in mtvec

static uint32_t half_of(uint64_t counter, unsigned number)
{
    return (uint32_t)(number & UPPER_HALF ? counter >> 32 : counter);
}

static uint64_t with_half(uint64_t counter, unsigned number, uint64_t half)
{
    return number & UPPER_HALF ? half << 32 | (uint32_t)counter : counter >> 32 << 32 | half;
}

// Returns -1 if there is no such register.
static int64_t read_csr(struct soc_hart *hart, const struct soc_world *world, unsigned number)
{
    unsigned counter = number & ~UPPER_HALF;

    if (counter == MCYCLE || counter == CYCLE || counter == MINSTRET || counter == INSTRET) {
        bool is_cycles = counter == MCYCLE || counter == CYCLE;

        hart->changes++;
        return half_of(is_cycles ? world->cycle + hart->mcycle_lead : hart->minstret, number);
    }

    switch (number) {
    case MSTATUS:
        return hart->mstatus | FROM_MACHINE_MODE;
    case MISA:
        return 1 << 30 | 1 << ('I' - 'A') | 1 << ('M' - 'A');
    case MIE:
        return hart->mie;
    case MTVEC:
        return hart->mtvec;
    case MSCRATCH:
        return hart->mscratch;
    case MEPC:
        return hart->mepc;
    case MCAUSE:
        return hart->mcause;
    case MTVAL:
        return hart->mtval;
    case MIP:
        return world->reading & EXTERNAL;
    case MHARTID:
        return hart->id;
    case MSTATUSH:
    case MVENDORID:
    case MARCHID:
    case MIMPID:
        return 0;
    default:
        return -1;
    }
}

// A write to a counter takes the place of its next increment.
static void write_csr(struct soc_hart *hart, uint64_t cycle, unsigned number, uint32_t value)
{
    switch (number) {
    case MSTATUS:
        hart->mstatus = value & (ENABLED | WAS_ENABLED);
        break;
    case MIE:
        hart->mie = value & EXTERNAL;
        break;
    case MTVEC:
        hart->mtvec = value & ~2u;
        break;
    case MSCRATCH:
        hart->mscratch = value;
        break;
    case MEPC:
        hart->mepc = value & ~3u;
        break;
    case MCAUSE:
        hart->mcause = value & 0x8000000f;
        break;
    case MTVAL:
        hart->mtval = value;
        break;
    case MCYCLE:
    case MCYCLE + UPPER_HALF:
        hart->mcycle_lead = with_half(cycle + hart->mcycle_lead, number, value) - (cycle + 1);
        break;
    case MINSTRET:
    case MINSTRET + UPPER_HALF:
        hart->minstret = with_half(hart->minstret, number, value) - 1;
        break;
    default:
        break;
    }
}

bool soc_csrs_access(struct soc_hart *hart, const struct soc_world *world, uint32_t *value)
{
    enum { WRITE = 1, SET, CLEAR, IMMEDIATE };
    unsigned number = hart->instruction >> 20;
    unsigned source = hart->instruction >> 15 & 31;
    unsigned funct3 = hart->instruction >> 12 & 7;
    unsigned operation = funct3 % IMMEDIATE;
    uint32_t operand = funct3 & IMMEDIATE ? source : hart->x[source];
    bool writes = operation == WRITE || source != 0;
    bool is_read_only = number >> 10 == 3;
    int64_t old = read_csr(hart, world, number);

    if (operation == 0 || old < 0 || (writes && is_read_only))
        return false;
    *value = (uint32_t)old;
    if (writes)
        write_csr(hart, world->cycle, number,
                  operation == WRITE ? operand
                  : operation == SET ? *value | operand
                                     : *value & ~operand);
    return true;
}

uint32_t soc_csrs_trap(struct soc_hart *hart, enum soc_cause cause, uint32_t value)
{
    bool is_interrupt = cause == SOC_INTERRUPT;
    uint32_t code = cause % 16;

    hart->mepc = hart->pc;
    hart->mcause = (uint32_t)is_interrupt << 31 | code;
    hart->mtval = value;
    hart->mstatus = hart->mstatus & ENABLED ? WAS_ENABLED : 0;
    return (hart->mtvec & ~3u) + (is_interrupt && hart->mtvec & VECTORED ? 4 * code : 0);
}

uint32_t soc_csrs_return(struct soc_hart *hart)
{
    hart->mstatus = WAS_ENABLED | (hart->mstatus & WAS_ENABLED ? ENABLED : 0);
    return hart->mepc;
}

bool soc_hart_takes_interrupts(const struct soc_hart *hart)
{
    return hart->mstatus & ENABLED && hart->mie & EXTERNAL;
}
