// Random programs that always end. Few registers are used, so that most instructions depend on the
// one or two before them.

#ifndef TESTS_CORE_STREAM_H
#define TESTS_CORE_STREAM_H

#include <glib.h>
#include <goldstep/random.h>

enum { STREAM_RAM = 0x100000, STREAM_WORDS = 4096, STREAM_CODE_WORDS = 3072 };
enum { STREAM_DEVICES = -256, STREAM_DEVICE_BYTES = 64 };

struct stream {
    uint32_t words[STREAM_WORDS]; // code, then data
    unsigned count;
    struct gs_random *random;
    bool is_machine; // with traps, CSRs and devices, which a user-mode emulator lacks
};

// Registers that random instructions leave alone.
enum { X_HANDLER = 28, X_RECOVERY, X_COUNTER, X_DATA };

enum {
    OP_LOAD = 0x03,
    OP_FENCE = 0x0f,
    OP_IMM = 0x13,
    OP_AUIPC = 0x17,
    OP_STORE = 0x23,
    OP_REG = 0x33,
    OP_LUI = 0x37,
    OP_BRANCH = 0x63,
    OP_JALR = 0x67,
    OP_JAL = 0x6f,
    OP_SYSTEM = 0x73,
};

enum { ECALL = 0x73, EBREAK = 0x100073, WFI = 0x10500073, MRET = 0x30200073, FENCE_I = 0x100f };
enum { MSTATUS = 0x300, MIE = 0x304, MTVEC = 0x305, MEPC = 0x341, MCAUSE = 0x342 };
enum { WORD = 2, AND = 7, BNE = 1, BLT = 4, CSRRW = 1, CSRRS = 2, CSRRSI = 6, CSRRCI = 7 };

#define ONE_OF(it, ...) \
    ((const uint32_t[]){__VA_ARGS__}[below(it, sizeof((uint32_t[]){__VA_ARGS__}) / 4)])

static inline uint32_t below(struct stream *it, uint32_t limit)
{
    return (uint32_t)gs_random_below(it->random, limit);
}

static inline uint32_t any_register(struct stream *it)
{
    return below(it, below(it, 8) ? 5 : X_HANDLER);
}

static inline uint32_t i_type(uint32_t op, uint32_t funct3, uint32_t rd, uint32_t rs1, uint32_t imm)
{
    return imm << 20 | rs1 << 15 | funct3 << 12 | rd << 7 | op;
}

static inline uint32_t s_type(uint32_t funct3, uint32_t rs1, uint32_t rs2, uint32_t imm)
{
    return i_type(OP_STORE, funct3, imm & 31, rs1, (imm & ~31u) | rs2);
}

static inline uint32_t b_type(uint32_t funct3, uint32_t rs1, uint32_t rs2, uint32_t bytes)
{
    return i_type(OP_BRANCH, funct3, (bytes & 30) | (bytes >> 11 & 1), rs1,
                  (bytes >> 1 & 0x800) | (bytes & 0x7e0) | rs2);
}

static inline uint32_t j_type(uint32_t rd, uint32_t bytes)
{
    return (bytes >> 20 << 31) | (bytes & 0x7fe) << 20 | (bytes & 0x800) << 9 | (bytes & 0xff000) |
           rd << 7 | OP_JAL;
}

static inline unsigned emit(struct stream *it, uint32_t word)
{
    g_assert(it->count < STREAM_CODE_WORDS);
    it->words[it->count] = word;
    return it->count++;
}

static inline void emit_constant(struct stream *it, uint32_t rd, uint32_t value)
{
    emit(it, ((value + 0x800) & ~0xfffu) | rd << 7 | OP_LUI);
    emit(it, i_type(OP_IMM, 0, rd, rd, value));
}

// The random choices are made one a statement, since C leaves the order of arguments open.
static inline uint32_t random_arithmetic(struct stream *it)
{
    uint32_t rd = any_register(it), rs1 = any_register(it), rs2 = any_register(it);
    uint32_t funct3 = below(it, 8), immediate = gs_random_biased(it->random, 12);
    uint32_t alternate = (funct3 == 0 || funct3 == 5) && below(it, 2) ? 0x400 : 0;

    switch (below(it, 8)) {
    case 0:
        return (uint32_t)gs_random_biased(it->random, 20) << 12 | rd << 7 |
               (funct3 % 2 ? OP_LUI : OP_AUIPC);
    case 1:
    case 2:
        return i_type(OP_REG, funct3, rd, rs1, 0x20 | rs2);
    case 3:
    case 4:
        return i_type(OP_IMM, funct3, rd, rs1,
                      funct3 % 4 == 1 ? alternate | immediate % 32 : immediate);
    default:
        return i_type(OP_REG, funct3, rd, rs1, alternate | rs2);
    }
}

static inline void emit_corner_product_or_quotient(struct stream *it)
{
    for (uint32_t x = 1; x <= 2; x++)
        emit_constant(it, x, ONE_OF(it, 0, 1, -1u, 2, -2u, 0x80000000, 0x7fffffff, 0x80000001));

    uint32_t rd = any_register(it);
    emit(it, i_type(OP_REG, below(it, 8), rd, 1, 0x20 | 2));
}

static inline void emit_access(struct stream *it)
{
    uint32_t size = below(it, 3), x = any_register(it), base = X_DATA;
    uint32_t offset = (below(it, 4) ? below(it, 32) - 16 : below(it, 2048) - 2048) & -(1u << size);

    if (below(it, 4) == 0) { // an address that has only just been computed
        base = 1 + below(it, 4);
        emit(it, i_type(OP_IMM, AND, base, any_register(it), 0x1c));
        emit(it, i_type(OP_REG, 0, base, base, X_DATA));
    } else if (it->is_machine && below(it, 4) == 0) { // perhaps misaligned, or outside memory
        base = ONE_OF(it, 0, 0, X_DATA, X_COUNTER);
        offset = (base ? 0 : STREAM_DEVICES) + below(it, 72) / ONE_OF(it, 1, 4) * 4 + !below(it, 6);
    }
    if (below(it, 2))
        emit(it, s_type(size, base, x, offset));
    else
        emit(it, i_type(OP_LOAD, size < WORD ? size + 4 * below(it, 2) : size, x, base, offset));
}

// Most are illegal. None is a jump or a store, which could keep the program from ending.
static inline uint32_t random_word(struct stream *it)
{
    uint32_t word = (uint32_t)gs_random_bits(it->random, 32) & ~(0x7fu | 0x18 << 7);
    uint32_t op = below(it, 4) ? below(it, 32) << 2 | 3 : below(it, 128);

    if (below(it, 2)) // one wrong bit in funct7
        word = (word & 0x1ffffff) | 1u << (25 + below(it, 7));
    if (op == OP_STORE || op == OP_JALR || op == OP_BRANCH)
        word = (word & ~0x7000u) | (op == OP_BRANCH ? 2 + below(it, 2) : 3 + below(it, 5)) << 12;
    return op == OP_JAL || (op == OP_SYSTEM && word >> 20 == MTVEC) ? 0 : word | op;
}

static inline void emit_csr(struct stream *it)
{
    uint32_t number =
        ONE_OF(it, MSTATUS, MIE, MEPC, MCAUSE, 0x301, 0x310, 0x340, 0x343, 0x344, 0xb00, 0xb02,
               0xb80, 0xb82, 0xc00, 0xc01, 0xc02, 0xc80, 0xc82, 0xf11, 0xf12, 0xf13, 0xf14, 0x7c0);
    uint32_t rd = any_register(it), rs1 = below(it, 2) ? any_register(it) : 0;

    emit(it, i_type(OP_SYSTEM, ONE_OF(it, 1, 2, 3, 5, 6, 7), rd, rs1, number));
}

static inline void emit_enable_interrupts(struct stream *it)
{
    emit_constant(it, 3, 1 << 11);
    emit(it, i_type(OP_SYSTEM, CSRRS, 0, 3, MIE));
    emit(it, i_type(OP_SYSTEM, below(it, 8) ? CSRRSI : CSRRCI, 0, 8, MSTATUS));
}

static inline void emit_machine(struct stream *it)
{
    uint32_t x = 1 + below(it, 4);

    switch (below(it, 12)) {
    case 0:
        emit(it, ONE_OF(it, ECALL, EBREAK, OP_FENCE, j_type(x, 6), j_type(x, -2u),
                        b_type(BNE, x, 0, 6), b_type(BLT, x, 0, -6u)));
        break;
    case 1: // vectored or not
        emit(it, i_type(OP_SYSTEM, x % 2 ? CSRRSI : CSRRCI, x, below(it, 4), MTVEC));
        break;
    case 2:
        emit_enable_interrupts(it);
        if (below(it, 2))
            emit(it, WFI);
        break;
    case 3: // a jump to a misaligned address, or out of memory, as a return if x is 1
        emit_constant(it, X_RECOVERY, STREAM_RAM + 4 * (it->count + 7));
        emit_constant(it, x, ONE_OF(it, 0, STREAM_RAM + 4 * STREAM_WORDS, STREAM_RAM + 2, -4u));
        emit(it, OP_IMM);
        emit(it, OP_IMM);
        emit(it, i_type(OP_JALR, 0, 0, x, 0));
        break;
    case 4: // rewrites the instruction after fence.i
        emit_constant(it, 1, random_arithmetic(it));
        emit(it, 2 << 7 | OP_AUIPC);
        emit(it, s_type(WORD, 2, 1, 12));
        emit(it, FENCE_I);
        emit(it, EBREAK);
        break;
    case 5: // mret as a jump
        emit(it, i_type(OP_SYSTEM, CSRRCI, 0, 8, MSTATUS));
        emit_constant(it, x, STREAM_RAM + 4 * (it->count + 5) + below(it, 4));
        emit(it, i_type(OP_SYSTEM, CSRRW, 0, x, MEPC));
        emit(it, MRET);
        emit(it, EBREAK);
        break;
    case 6:
    case 7:
    case 8:
        emit(it, random_word(it));
        break;
    default:
        emit_csr(it);
    }
}

static inline void emit_some(struct stream *it, unsigned most, unsigned depth);

// The target comes from the ALU or from memory, from one to four instructions before.
static inline void emit_jump_by_register(struct stream *it, unsigned depth)
{
    uint32_t x = below(it, 2) ? 1 : 1 + below(it, 4), rd = below(it, 2) ? 0 : any_register(it);
    unsigned start = emit(it, x << 7 | OP_AUIPC), addition = emit(it, 0);

    if (below(it, 2)) { // past where anything else writes
        emit(it, s_type(WORD, X_DATA, x, 2044));
        emit(it, i_type(OP_LOAD, WORD, x, X_DATA, 2044));
    }
    for (uint32_t gap = below(it, 4); gap--;)
        emit(it, OP_IMM);
    emit(it, i_type(OP_JALR, 0, rd, x, 0));
    emit_some(it, 2, depth + 1);
    it->words[addition] = i_type(OP_IMM, 0, x, x, 4 * (it->count - start) + below(it, 2));
}

static inline void emit_skip(struct stream *it, unsigned depth)
{
    uint32_t rs1 = any_register(it), rs2 = any_register(it), funct3 = ONE_OF(it, 0, 1, 4, 5, 6, 7);
    unsigned at = emit(it, 0);

    emit_some(it, 3, depth + 1);

    uint32_t bytes = 4 * (it->count - at);
    it->words[at] = below(it, 4) ? b_type(funct3, rs1, rs2, bytes) : j_type(rs1, bytes);
}

static inline void emit_loop(struct stream *it)
{
    unsigned top = emit(it, i_type(OP_IMM, 0, X_COUNTER, 0, 1 + below(it, 3))) + 1;

    emit_some(it, 4, 1);
    emit(it, i_type(OP_IMM, 0, X_COUNTER, X_COUNTER, -1u));
    emit(it, b_type(BNE, X_COUNTER, 0, 4 * (top - it->count)));
}

static inline void emit_some(struct stream *it, unsigned most, unsigned depth)
{
    for (uint32_t left = below(it, most + 1); left--;) {
        uint32_t choice = below(it, depth < 2 ? 24 : 18), x = any_register(it);

        if (choice < 5)
            emit_access(it);
        else if (choice < 7)
            emit_constant(it, x, gs_random_biased(it->random, 32));
        else if (choice == 7)
            emit_corner_product_or_quotient(it);
        else if (choice < 11 && it->is_machine)
            emit_machine(it);
        else if (choice < 18)
            emit(it, random_arithmetic(it));
        else if (choice == 18)
            emit_jump_by_register(it, depth);
        else if (choice == 19 && depth == 0)
            emit_loop(it);
        else
            emit_skip(it, depth);
    }
}

// It skips an instruction that traps, and acknowledges an interrupt at the first device.
static inline void emit_handler(struct stream *it)
{
    enum { INTERRUPT = 11 };
    unsigned over = emit(it, 0), base = it->count;

    emit(it, i_type(OP_SYSTEM, CSRRS, X_HANDLER, 0, MCAUSE));
    emit(it, b_type(BLT, X_HANDLER, 0, 4 * (INTERRUPT - 1)));
    emit(it, i_type(OP_IMM, 0, X_HANDLER, X_HANDLER, -1u));
    emit(it, b_type(BNE, X_HANDLER, 0, 12));
    emit(it, i_type(OP_SYSTEM, CSRRW, 0, X_RECOVERY, MEPC)); // after a fetch fault
    emit(it, MRET);
    emit(it, i_type(OP_SYSTEM, CSRRS, X_HANDLER, 0, MEPC));
    emit(it, i_type(OP_IMM, 0, X_HANDLER, X_HANDLER, 4));
    emit(it, i_type(OP_SYSTEM, CSRRW, 0, X_HANDLER, MEPC));
    emit(it, MRET);
    it->count = base + INTERRUPT;
    emit(it, s_type(WORD, 0, 0, STREAM_DEVICES));
    emit(it, MRET);

    it->words[over] = j_type(0, 4 * it->count);
    emit_constant(it, X_HANDLER, STREAM_RAM + 4 * base);
    emit(it, i_type(OP_SYSTEM, CSRRW, 0, X_HANDLER, MTVEC));
    emit_enable_interrupts(it);
}

// The last instruction is Linux's exit(0). Returns its address.
static inline uint32_t stream_generate(struct stream *it, struct gs_random *random, bool is_machine)
{
    enum { A0 = 10, A7 = 17, EXIT = 93, LONGEST_ITEM = 400 };

    *it = (struct stream){.random = random, .is_machine = is_machine};
    for (unsigned i = 0; i < STREAM_WORDS; i++)
        it->words[i] = gs_random_biased(random, 32);
    if (is_machine)
        emit_handler(it);
    emit_constant(it, X_DATA, STREAM_RAM + 4 * STREAM_WORDS - 2048);
    while (it->count < STREAM_CODE_WORDS - LONGEST_ITEM)
        emit_some(it, 1, 0);
    emit_constant(it, A0, 0);
    emit_constant(it, A7, EXIT);
    return STREAM_RAM + 4 * emit(it, ECALL);
}

#endif
