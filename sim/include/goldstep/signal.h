// A port, or some bits of one, found by name once and then read and written without look-ups.

#ifndef GOLDSTEP_SIGNAL_H
#define GOLDSTEP_SIGNAL_H

#include <goldstep/model.h>

// Port structs are read and written as words, whatever their members' types.
typedef uint64_t __attribute__((may_alias)) gs_word;

// A plain value, valid until its sim is closed. One that was not found has width 0: it reads as 0,
// and writing it does nothing, which suits a bus's optional signals.
struct gs_signal {
    const char *name;
    const struct gs_port *port; // the port or part that holds it
    gs_word *words;             // dut->in or dut->out
    uint32_t bit, width;
    enum gs_direction direction;
    bool is_signed;
};

// The signals of a stream that are not plain payload. One that it lacks has width 0.
struct gs_roles {
    struct gs_signal valid, ready, last, keep, strobe;
};

// Finds "data", "up[0]", "req.kind", "data[3]" or "data[7:4]". Another letter case is accepted
// where it is not ambiguous.
struct gs_signal gs_signal_find(struct gs_sim *sim, const char *name);

// As gs_signal_find(), but abandons the run, naming the choices, unless it finds the signal.
struct gs_signal gs_signal_require(struct gs_sim *sim, const char *name,
                                   enum gs_direction direction);

// The signal for one entry of the model's port table.
struct gs_signal gs_signal_of(struct gs_sim *sim, const struct gs_port *port);

// Every whole port of that direction that the sim does not drive. The sim owns the array.
const struct gs_signal *gs_signal_list(struct gs_sim *sim, enum gs_direction direction,
                                       size_t *count);

// Their names, for a message. The sim owns the text.
const char *gs_signal_names(struct gs_sim *sim, const struct gs_signal *signals, size_t count);

// Whether the sim drives it: a clock, a reset, or an input that --set holds.
bool gs_signal_is_reserved(struct gs_sim *sim, const struct gs_signal *signal);

// The same bits in another TOP_in or TOP_out.
static inline struct gs_signal gs_signal_within(struct gs_signal signal, const void *ports)
{
    signal.words = (gs_word *)ports;
    return signal;
}

// Ones in the low `width` bits; all ones from 64 up.
static inline uint64_t gs_mask(unsigned width)
{
    return width >= 64 ? UINT64_MAX : (UINT64_C(1) << width) - 1;
}

// `width` is from 1 to 64.
static inline int64_t gs_sign_extend(uint64_t value, unsigned width)
{
    return (int64_t)(value << (64 - width)) >> (64 - width);
}

// Up to 64 bits, anywhere in an array of words.
static inline uint64_t gs_bits_get(const gs_word *words, size_t bit, unsigned width)
{
    unsigned shift = bit % 64;
    uint64_t value = words[bit / 64] >> shift;

    if (shift && shift + width > 64)
        value |= words[bit / 64 + 1] << (64 - shift);
    return value & gs_mask(width);
}

static inline void gs_bits_set(gs_word *words, size_t bit, unsigned width, uint64_t value)
{
    unsigned shift = bit % 64;
    uint64_t mask = gs_mask(width);
    gs_word *word = &words[bit / 64];

    value &= mask;
    word[0] = (word[0] & ~(mask << shift)) | value << shift;
    if (shift && shift + width > 64)
        word[1] = (word[1] & ~(mask >> (64 - shift))) | value >> (64 - shift);
}

// For a signal of up to 64 bits. Neither extends the sign.
static inline uint64_t gs_signal_get(const struct gs_signal *signal)
{
    return gs_bits_get(signal->words, signal->bit, signal->width);
}

static inline void gs_signal_set(const struct gs_signal *signal, uint64_t value)
{
    gs_bits_set(signal->words, signal->bit, signal->width, value);
}

// For any width, as (width + 63) / 64 words, low word first. Writing a whole signed port also
// extends its sign through its C member.
void gs_signal_read(const struct gs_signal *signal, uint64_t *value);
void gs_signal_write(const struct gs_signal *signal, const uint64_t *value);

// Sets every bit to `level`.
void gs_signal_fill(const struct gs_signal *signal, bool level);

// Whether any bit is set, and whether all are.
bool gs_signal_any(const struct gs_signal *signal);
bool gs_signal_all(const struct gs_signal *signal);

#endif
