#include "binary.h"

#include <math.h>
#include <string.h>

enum { BATCH = 4096 };

// IEEE binary16: a sign, 5 bits of exponent and 10 of fraction.
static double half_value(uint64_t bits)
{
    int exponent = (int)(bits >> 10 & 31);
    double fraction = (double)(bits & 1023);
    if (exponent == 31)
        return NAN;
    double value = exponent ? ldexp(1024 + fraction, exponent - 25) : ldexp(fraction, -24);
    return bits >> 15 ? -value : value;
}

static inline double real_value(uint64_t bits, unsigned bytes)
{
    if (bytes == 2)
        return half_value(bits);
    union {
        uint32_t bits;
        float value;
    } single = {(uint32_t)bits};
    union {
        uint64_t bits;
        double value;
    } full = {bits};
    return bytes == 4 ? single.value : full.value;
}

static inline bool store_float(struct gs_matrix *matrix, double value, GError **error)
{
    if (!isfinite(value))
        return gs_reject_index(matrix, matrix->count, error, "the value is NaN or infinite.");
    if (value == 0 && signbit(value))
        return gs_store_minus_zero(matrix, error);
    if (!gs_store_is_real(matrix) && fabs(value) < 0x1p63 && value == (double)(int64_t)value)
        return gs_store_integer(matrix, (int64_t)value, error);
    return gs_store_real(matrix, value, error);
}

// Reads eight bytes whatever the size, and shifts out those of the next values.
static inline bool store_packed(struct gs_matrix *matrix, const uint8_t *bytes,
                                struct gs_packing packing, GError **error)
{
    uint64_t word = 0;
    memcpy(&word, bytes, sizeof word);
    unsigned spare = 64 - 8 * packing.bytes;
    word = packing.is_big_endian ? GUINT64_FROM_BE(word) : GUINT64_FROM_LE(word) << spare;
    if (packing.kind == 'i')
        return gs_store_integer(matrix, (int64_t)word >> spare, error);
    word >>= spare;
    if (packing.kind == 'f')
        return store_float(matrix, real_value(word, packing.bytes), error);
    if (word > INT64_MAX)
        return gs_store_real(matrix, (double)word, error);
    return gs_store_integer(matrix, packing.kind == 'b' ? word != 0 : (int64_t)word, error);
}

bool gs_binary_read(struct gs_matrix *matrix, struct byte_reader *source, struct gs_packing packing,
                    size_t count, GError **error)
{
    matrix->is_compact |= packing.kind == 'f' && packing.bytes <= sizeof(float);
    uint8_t bytes[BATCH * 8 + 8];
    while (count) {
        size_t wanted = MIN(count, BATCH), got = 0;
        if (!byte_reader_read(source, bytes, wanted * packing.bytes, &got, error))
            return false;
        memset(bytes + got, 0, 8);
        for (size_t at = 0; at + packing.bytes <= got; at += packing.bytes)
            if (!store_packed(matrix, bytes + at, packing, error))
                return false;
        if (got < wanted * packing.bytes)
            return gs_reject_index(matrix, matrix->count, error, "the file is truncated here.");
        count -= wanted;
    }
    return true;
}
