#include "runner/minimize.h"

#include "runner/interrupt.h"

#include <goldstep/signal.h>
#include <goldstep/stock.h>

enum { MOST_SECONDS = 60 };

// A long stimulus that so many cuts do not shorten by a quarter needs its length, as an overflow
// does.
enum { MOST_FRUITLESS_CUTS = 48, FEW_ROWS = 64 };

struct search {
    GByteArray *best;
    GByteArray *(*play)(const GByteArray *candidate, void *context);
    void *context;
    gint64 deadline_us;
};

static struct gs_stimulus_file *header_of(const GByteArray *file)
{
    return (struct gs_stimulus_file *)file->data;
}

static size_t offset_of_row(const GByteArray *file, size_t row)
{
    const struct gs_stimulus_file *header = header_of(file);

    return sizeof *header + header->field_count * sizeof *header->fields + row * header->row_size;
}

static size_t count_rows(const GByteArray *file)
{
    return (file->len - offset_of_row(file, 0)) / header_of(file)->row_size;
}

static size_t count_ones(const GByteArray *file)
{
    size_t ones = 0;

    for (size_t i = offset_of_row(file, 0); i < file->len; i++)
        ones += (size_t)__builtin_popcount(file->data[i]);
    return ones;
}

static GByteArray *copy_of(const GByteArray *file)
{
    return g_byte_array_append(g_byte_array_new(), file->data, file->len);
}

static bool must_stop(const struct search *it)
{
    return interrupt_has_come() || g_get_monotonic_time() > it->deadline_us;
}

// Takes the candidate.
static bool improves(struct search *it, GByteArray *candidate)
{
    bool is_new = candidate->len != it->best->len ||
                  memcmp(candidate->data, it->best->data, candidate->len) != 0;
    g_autoptr(GByteArray) played =
        is_new && !must_stop(it) ? it->play(candidate, it->context) : NULL;

    g_byte_array_unref(candidate);
    if (!played || played->len > it->best->len ||
        (played->len == it->best->len && count_ones(played) >= count_ones(it->best)))
        return false;
    g_byte_array_unref(it->best);
    it->best = g_steal_pointer(&played);
    return true;
}

static bool can_drop(struct search *it, size_t first, size_t count)
{
    size_t start = offset_of_row(it->best, first);
    size_t end = MIN(offset_of_row(it->best, first + count), it->best->len);

    return improves(
        it, g_byte_array_remove_range(copy_of(it->best), (guint)start, (guint)(end - start)));
}

static void drop_chunks(struct search *it)
{
    size_t milestone = count_rows(it->best);
    unsigned fruitless = 0;

    for (size_t chunk = milestone; chunk > 1;) {
        chunk = (MIN(chunk, count_rows(it->best)) + 1) / 2;
        for (size_t first = 0; first < count_rows(it->best);) {
            if (must_stop(it) ||
                (++fruitless > MOST_FRUITLESS_CUTS && count_rows(it->best) > FEW_ROWS))
                return;
            first += can_drop(it, first, chunk) ? 0 : chunk;
            if (count_rows(it->best) < milestone / 4 * 3) {
                milestone = count_rows(it->best);
                fruitless = 0;
            }
        }
    }
}

static gs_word *row_at(const GByteArray *file, size_t row)
{
    return (gs_word *)(file->data + offset_of_row(file, row));
}

// A one-bit input is often a valid or an enable: this tries the rows in which it is high, and the
// last.
static void drop_idle_rows(struct search *it)
{
    for (size_t i = 0; i < header_of(it->best)->field_count; i++) {
        struct gs_stimulus_field field = header_of(it->best)->fields[i];
        size_t rows = count_rows(it->best);

        if (field.width > 1)
            continue;

        GByteArray *busy = g_byte_array_append(g_byte_array_new(), it->best->data,
                                               (guint)offset_of_row(it->best, 0));
        for (size_t row = 0; row < rows; row++)
            if (row + 1 == rows || gs_bits_get(row_at(it->best, row), field.bit, 1))
                g_byte_array_append(busy, (guint8 *)row_at(it->best, row),
                                    (guint)header_of(it->best)->row_size);
        improves(it, busy);
    }
}

// Clears all but the field's low bits, in these rows.
static bool can_narrow(struct search *it, size_t field, size_t first, size_t count, uint32_t kept)
{
    GByteArray *candidate = copy_of(it->best);
    struct gs_stimulus_field bits = header_of(candidate)->fields[field];

    for (size_t row = first; row < MIN(first + count, count_rows(candidate)); row++)
        for (uint32_t bit = kept; bit < bits.width; bit += 64)
            gs_bits_set(row_at(candidate, row), bits.bit + bit, MIN(bits.width - bit, 64), 0);
    return improves(it, candidate);
}

static void simplify_values(struct search *it)
{
    for (size_t field = 0; field < header_of(it->best)->field_count; field++) {
        uint32_t width = header_of(it->best)->fields[field].width;

        can_narrow(it, field, 0, count_rows(it->best), 0);
        for (size_t row = 0; row < count_rows(it->best) && count_rows(it->best) <= FEW_ROWS; row++)
            for (uint32_t kept = 0; kept < width && !can_narrow(it, field, row, 1, kept);)
                kept = kept ? 2 * kept : 1;
    }
}

GByteArray *minimize(GByteArray *failing,
                     GByteArray *(*play)(const GByteArray *candidate, void *context), void *context)
{
    struct search it = {failing, play, context,
                        g_get_monotonic_time() + (gint64)MOST_SECONDS * G_USEC_PER_SEC};
    size_t rows;

    drop_chunks(&it);
    drop_idle_rows(&it);
    do {
        rows = count_rows(it.best);
        simplify_values(&it);
        if (rows <= FEW_ROWS)
            drop_chunks(&it);
    } while (count_rows(it.best) < rows);
    return it.best;
}
