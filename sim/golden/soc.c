#include "golden/soc.h"

#include "golden/soc_csrs.h"

#include <stdlib.h>
#include <string.h>

enum opcode {
    LOAD = 0x03,
    MISC_MEM = 0x0f,
    OP_IMM = 0x13,
    AUIPC = 0x17,
    STORE = 0x23,
    OP = 0x33,
    LUI = 0x37,
    BRANCH = 0x63,
    JALR = 0x67,
    JAL = 0x6f,
    SYSTEM = 0x73,
};

enum { ECALL = 0x73, EBREAK = 0x100073, WFI = 0x10500073, MRET = 0x30200073 };

bool soc_hart_open(struct soc_hart *hart, uint32_t id, struct soc_map map)
{
    *hart = (struct soc_hart){.pc = map.ram, .id = id, .map = map};
    hart->ram = calloc(map.ram_bytes, 1);
    hart->written = calloc(map.ram_bytes / 8 + 1, 1);
    return hart->ram && hart->written;
}

void soc_hart_close(struct soc_hart *hart)
{
    free(hart->ram);
    free(hart->written);
}

static uint32_t word_at(const struct soc_hart *hart, uint32_t offset)
{
    uint32_t word;

    memcpy(&word, hart->ram + offset, sizeof word);
    return word;
}

static unsigned lanes_unwritten(const struct soc_hart *hart, uint32_t offset)
{
    return ~(hart->written[offset / 8] >> offset % 8) & 15;
}

void soc_hart_write(struct soc_hart *hart, uint32_t address, unsigned lanes, uint32_t word)
{
    uint32_t offset = address - hart->map.ram;
    uint32_t old = word_at(hart, offset);
    uint32_t mask = soc_lane_mask(lanes);
    uint32_t merged = (old & ~mask) | (word & mask);

    memcpy(hart->ram + offset, &merged, sizeof merged);
    hart->written[offset / 8] |= lanes << offset % 8;
    hart->changes += merged != old;
}

static uint32_t bits(uint32_t word, unsigned high, unsigned low)
{
    return word << (31 - high) >> (31 - high + low);
}

static uint32_t extended(uint32_t value, unsigned width)
{
    return (uint32_t)((int32_t)(value << (32 - width)) >> (32 - width));
}

static struct soc_step trap(struct soc_hart *hart, enum soc_cause cause, uint32_t value)
{
    struct soc_step step = {
        .outcome = SOC_TRAPPED, .cause = cause, .pc = hart->pc, .address = value};

    hart->pc = soc_csrs_trap(hart, cause, value);
    return step;
}

static struct soc_step illegal(struct soc_hart *hart)
{
    return trap(hart, SOC_ILLEGAL_INSTRUCTION, hart->instruction);
}

static struct soc_step jump(struct soc_hart *hart, uint32_t target, unsigned rd, uint32_t value)
{
    struct soc_step step = {.outcome = SOC_RETIRED, .pc = hart->pc, .rd = rd};

    if (target % 4)
        return trap(hart, SOC_MISALIGNED_JUMP, target);
    hart->x[rd] = step.value = rd ? value : 0;
    hart->pc = target;
    hart->minstret++;
    return step;
}

static struct soc_step retire(struct soc_hart *hart, unsigned rd, uint32_t value)
{
    return jump(hart, hart->pc + 4, rd, value);
}

static bool is_device(const struct soc_hart *hart, uint32_t address, unsigned bytes)
{
    return address - hart->map.devices < hart->map.device_bytes && bytes == 4;
}

static struct soc_step load(struct soc_hart *hart, uint32_t address, uint32_t reading)
{
    unsigned funct3 = bits(hart->instruction, 14, 12), rd = bits(hart->instruction, 11, 7);
    unsigned bytes = 1 << funct3 % 4, shift = address % 4;
    bool is_unsigned = funct3 & 4;
    uint32_t offset = address - shift - hart->map.ram;
    uint32_t value = reading;

    if (bytes > (is_unsigned ? 2 : 4))
        return illegal(hart);
    if (address & (bytes - 1))
        return trap(hart, SOC_MISALIGNED_LOAD, address);
    if (offset < hart->map.ram_bytes) {
        unsigned unwritten = lanes_unwritten(hart, offset) & ((1 << bytes) - 1) << shift;

        // Whatever they held at power-on, they must go on holding it.
        if (unwritten && rd)
            soc_hart_write(hart, address - shift, unwritten, reading << 8 * shift);
        value = bits(word_at(hart, offset), 8 * (shift + bytes) - 1, 8 * shift);
    } else if (!is_device(hart, address, bytes)) {
        return trap(hart, SOC_LOAD_FAULT, address);
    }

    struct soc_step step = retire(hart, rd, is_unsigned ? value : extended(value, 8 * bytes));
    step.address = address;
    return step;
}

static struct soc_step store(struct soc_hart *hart, uint32_t address, uint32_t value)
{
    unsigned bytes = 1 << bits(hart->instruction, 14, 12), shift = address % 4;

    if (bytes > 4)
        return illegal(hart);
    if (address & (bytes - 1))
        return trap(hart, SOC_MISALIGNED_STORE, address);

    unsigned lanes = ((1 << bytes) - 1) << shift;
    uint32_t word = value << 8 * shift & soc_lane_mask(lanes);
    if (address - hart->map.ram < hart->map.ram_bytes)
        soc_hart_write(hart, address - shift, lanes, word);
    else if (!is_device(hart, address, bytes))
        return trap(hart, SOC_STORE_FAULT, address);

    struct soc_step step = retire(hart, 0, 0);
    step.lanes = lanes;
    step.address = address;
    step.value = word;
    return step;
}

// In 64 bits, no product or quotient overflows.
static uint32_t multiply_or_divide(unsigned funct3, uint32_t a, uint32_t b)
{
    enum { MUL, MULH, MULHSU, MULHU, DIV, DIVU, REM, REMU };
    int64_t signed_a = (int32_t)a, signed_b = (int32_t)b;

    switch (funct3) {
    case MUL:
        return a * b;
    case MULH:
        return (uint32_t)(signed_a * signed_b >> 32);
    case MULHSU:
        return (uint32_t)(signed_a * b >> 32);
    case MULHU:
        return (uint32_t)((uint64_t)a * b >> 32);
    case DIV:
        return b ? (uint32_t)(signed_a / signed_b) : UINT32_MAX;
    case DIVU:
        return b ? a / b : UINT32_MAX;
    case REM:
        return b ? (uint32_t)(signed_a % signed_b) : a;
    default:
        return b ? a % b : a;
    }
}

// A table, because a switch would mispredict.
static struct soc_step compute(struct soc_hart *hart, unsigned funct7, uint32_t a, uint32_t b)
{
    enum { ADD, SLL, SLT, SLTU, XOR, SRL, OR, AND, ALTERNATE = 0x20 };
    unsigned funct3 = bits(hart->instruction, 14, 12);
    uint32_t results[] = {
        [ADD] = funct7 ? a - b : a + b,
        [SLL] = a << b % 32,
        [SLT] = (int32_t)a < (int32_t)b,
        [SLTU] = a < b,
        [XOR] = a ^ b,
        [SRL] = funct7 ? (uint32_t)((int32_t)a >> b % 32) : a >> b % 32,
        [OR] = a | b,
        [AND] = a & b,
    };

    if (funct7 && (funct7 != ALTERNATE || (funct3 != ADD && funct3 != SRL)))
        return illegal(hart);
    return retire(hart, bits(hart->instruction, 11, 7), results[funct3]);
}

static struct soc_step branch(struct soc_hart *hart, uint32_t a, uint32_t b)
{
    enum { EQUAL, RESERVED, LESS, BELOW };
    uint32_t word = hart->instruction;
    uint32_t offset = bits(word, 31, 31) << 12 | bits(word, 7, 7) << 11 | bits(word, 30, 25) << 5 |
                      bits(word, 11, 8) << 1;
    bool holds[] = {[EQUAL] = a == b, [LESS] = (int32_t)a < (int32_t)b, [BELOW] = a < b};
    unsigned relation = bits(word, 14, 13);
    bool is_negated = bits(word, 12, 12);

    if (relation == RESERVED)
        return illegal(hart);
    return jump(hart, hart->pc + (holds[relation] != is_negated ? extended(offset, 13) : 4), 0, 0);
}

static struct soc_step system_instruction(struct soc_hart *hart, const struct soc_world *world)
{
    uint32_t value;

    switch (hart->instruction) {
    case ECALL:
        return trap(hart, SOC_ENVIRONMENT_CALL, 0);
    case EBREAK:
        return trap(hart, SOC_BREAKPOINT, 0);
    case WFI:
        return retire(hart, 0, 0);
    case MRET:
        return jump(hart, soc_csrs_return(hart), 0, 0);
    default:
        return soc_csrs_access(hart, world, &value)
                   ? retire(hart, bits(hart->instruction, 11, 7), value)
                   : illegal(hart);
    }
}

static uint32_t jal_offset(uint32_t word)
{
    return extended(bits(word, 31, 31) << 20 | bits(word, 19, 12) << 12 | bits(word, 20, 20) << 11 |
                        bits(word, 30, 21) << 1,
                    21);
}

__attribute__((flatten)) struct soc_step soc_hart_step(struct soc_hart *hart,
                                                       const struct soc_world *world)
{
    uint32_t pc = hart->pc, offset = pc - hart->map.ram;

    if (world->interrupts && soc_hart_takes_interrupts(hart))
        return trap(hart, SOC_INTERRUPT, 0);
    if (offset >= hart->map.ram_bytes)
        return trap(hart, SOC_FETCH_FAULT, pc);
    if (lanes_unwritten(hart, offset))
        return (struct soc_step){.outcome = SOC_UNDEFINED, .pc = pc};

    uint32_t word = hart->instruction = word_at(hart, offset);
    unsigned rd = bits(word, 11, 7), funct3 = bits(word, 14, 12), funct7 = bits(word, 31, 25);
    uint32_t a = hart->x[bits(word, 19, 15)], b = hart->x[bits(word, 24, 20)];
    uint32_t immediate = extended(word >> 20, 12);
    bool is_shift = funct3 % 4 == 1;

    switch (bits(word, 6, 0)) {
    case LUI:
        return retire(hart, rd, word >> 12 << 12);
    case AUIPC:
        return retire(hart, rd, pc + (word >> 12 << 12));
    case JAL:
        return jump(hart, pc + jal_offset(word), rd, pc + 4);
    case JALR:
        return funct3 ? illegal(hart) : jump(hart, (a + immediate) & ~1u, rd, pc + 4);
    case BRANCH:
        return branch(hart, a, b);
    case LOAD:
        return load(hart, a + immediate, world->reading);
    case STORE:
        return store(hart, a + extended(funct7 << 5 | rd, 12), b);
    case OP_IMM:
        return compute(hart, is_shift ? funct7 : 0, a, immediate);
    case OP:
        return funct7 == 1 ? retire(hart, rd, multiply_or_divide(funct3, a, b))
                           : compute(hart, funct7, a, b);
    case MISC_MEM: // fence and fence.i
        return funct3 > 1 ? illegal(hart) : retire(hart, 0, 0);
    case SYSTEM:
        return system_instruction(hart, world);
    default:
        return illegal(hart);
    }
}
