#include "store.h"

#include <math.h>
#include <string.h>

static const size_t element_bytes[] = {
    [GS_INT8] = 1, [GS_INT16] = 2, [GS_INT32] = 4, [GS_INT64] = 8, [GS_FLOAT] = 4, [GS_DOUBLE] = 8};

bool gs_store_admits(const struct gs_matrix *matrix, double count, GError **error)
{
    return count <= (double)matrix->limit ||
           gs_error(error, "%s: the matrix is larger than the limit of %zu values.", matrix->path,
                    matrix->limit);
}

// Through memcpy, because convert() writes over values of another type.
#define PUT(type, value) memcpy((type *)values + index, &(type){(type)(value)}, sizeof(type))

static inline void put_integer(void *values, enum gs_element element, size_t index, int64_t value)
{
    if (element == GS_INT8)
        PUT(int8_t, value);
    else if (element == GS_INT16)
        PUT(int16_t, value);
    else if (element == GS_INT32)
        PUT(int32_t, value);
    else
        PUT(int64_t, value);
}

static inline void put_real(void *values, enum gs_element element, size_t index, double value)
{
    if (element == GS_FLOAT)
        PUT(float, value);
    else
        PUT(double, value);
}

// In place, from whichever end overwrites only what has been converted.
static void convert(struct gs_matrix *matrix, enum gs_element element)
{
    bool grows = element_bytes[element] > element_bytes[matrix->element];
    for (size_t done = 0; done < matrix->count; done++) {
        size_t index = grows ? matrix->count - 1 - done : done;
        if (element >= GS_FLOAT)
            put_real(matrix->values, element, index, gs_store_real_at(matrix, index));
        else
            put_integer(matrix->values, element, index, gs_store_integer_at(matrix, index));
    }
    matrix->element = element;
}

// A large block is remapped rather than copied, and its unused half is never touched, so the
// memory in use stays that of the values.
static bool grow(struct gs_matrix *matrix, enum gs_element element, GError **error)
{
    if (!gs_store_admits(matrix, (double)matrix->count + 1, error))
        return false;
    if (matrix->count == matrix->capacity)
        matrix->capacity = MIN(MAX(1024, 2 * matrix->capacity), matrix->limit);
    size_t bytes = MAX(element_bytes[element], element_bytes[matrix->element]);
    void *values = g_try_realloc_n(matrix->values, matrix->capacity, bytes);
    if (!values)
        return gs_error(error, "%s: the matrix does not fit in memory.", matrix->path);
    matrix->values = values;
    if (element != matrix->element)
        convert(matrix, element);
    return true;
}

static inline bool make_room(struct gs_matrix *matrix, enum gs_element element, GError **error)
{
    return (element == matrix->element && matrix->count < matrix->capacity) ||
           grow(matrix, element, error);
}

bool gs_store_integer(struct gs_matrix *matrix, int64_t value, GError **error)
{
    if (gs_store_is_real(matrix))
        return gs_store_real(matrix, (double)value, error);
    uint64_t magnitudes = matrix->magnitudes |= gs_magnitude(value);
    enum gs_element element =
        GS_INT8 + (magnitudes > INT8_MAX) + (magnitudes > INT16_MAX) + (magnitudes > INT32_MAX);
    if (!make_room(matrix, element, error))
        return false;
    put_integer(matrix->values, element, matrix->count++, value);
    return true;
}

bool gs_store_real(struct gs_matrix *matrix, double value, GError **error)
{
    if (!gs_store_is_real(matrix))
        matrix->first_real = matrix->count;
    // Outside its range, a float keeps fewer than 24 bits.
    matrix->is_compact &= isnormal((float)value) || (float)value == value;
    enum gs_element element = matrix->is_compact ? GS_FLOAT : GS_DOUBLE;
    if (!make_room(matrix, element, error))
        return false;
    put_real(matrix->values, element, matrix->count++, value);
    return true;
}

bool gs_store_minus_zero(struct gs_matrix *matrix, GError **error)
{
    if (gs_store_is_real(matrix))
        return gs_store_real(matrix, -0.0, error);
    if (!matrix->minus_zeros)
        matrix->minus_zeros = g_array_new(FALSE, TRUE, sizeof(uint8_t));
    g_array_set_size(matrix->minus_zeros, matrix->count / 8 + 1);
    g_array_index(matrix->minus_zeros, uint8_t, matrix->count / 8) |= 1 << matrix->count % 8;
    return gs_store_integer(matrix, 0, error);
}
