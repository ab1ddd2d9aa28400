// The analysis's states, and what a read or a write does to them.

#include "effects.h"

struct state *state_new(const struct bits *written, unsigned count)
{
    struct state *state = g_malloc0(sizeof *state + count * sizeof *state->locals);

    state->written = bits_copy(written);
    state->count = count;
    return state;
}

struct state *state_copy(const struct state *state)
{
    struct state *copy = state ? state_new(state->written, state->count) : NULL;

    if (copy)
        memcpy(copy->locals, state->locals, state->count * sizeof *state->locals);
    return copy;
}

void state_free(struct state *state)
{
    if (state)
        g_free(state->written);
    g_free(state);
}

void state_join(struct state **into, struct state *other)
{
    if (!*into) {
        *into = other;
    } else if (other) {
        bits_keep_only((*into)->written, other->written);
        for (unsigned i = 0; i < other->count; i++)
            (*into)->locals[i] = value_join((*into)->locals[i], other->locals[i]);
        state_free(other);
    }
}

bool state_has_same_locals(const struct state *one, const struct state *other)
{
    for (unsigned i = 0; i < one->count; i++)
        if (!value_equals(one->locals[i], other->locals[i]))
            return false;
    return true;
}

void analysis_refuse(struct analysis *it, const struct term *term, const char *why)
{
    if (!it->error)
        syntax_error(term->cursor, &it->error, "%s", why);
}

// The locals of a called function are gone when the statement ends.
static bool outlives_statement(const struct symbol *variable)
{
    return !variable->is_automatic || variable->is_hoisted;
}

static bool is_within(const struct analysis *it, const struct symbol *variable, unsigned index,
                      unsigned end)
{
    return index < variable->first_cell + variable->cell_count &&
           memory_cell(it->program, index)->offset < end;
}

struct value analysis_read(struct analysis *it, targets *place, unsigned bytes)
{
    struct value value = unknown_value;
    size_t count;
    const struct target *all = targets_list(place, &count);

    for (size_t i = 0; i < count; i++) {
        const struct symbol *variable = all[i].variable;
        unsigned from, to;

        target_reach(&all[i], bytes, &from, &to);
        for (unsigned index = memory_cell_at(it->program, variable, from);
             is_within(it, variable, index, to); index++) {
            value.targets = targets_union(value.targets, it->pointers[index]);
            if (outlives_statement(variable) && !bits_have(it->now->written, index))
                bits_add(it->effects->reads, index);
        }
    }
    return value;
}

static void store_pointer(struct analysis *it, unsigned index, targets *pointed)
{
    targets *all = targets_union(it->pointers[index], pointed);

    it->have_pointers_grown |= all != it->pointers[index];
    it->pointers[index] = all;
}

void analysis_write(struct analysis *it, const struct term *term, targets *place, unsigned bytes,
                    struct value value)
{
    size_t count;
    const struct target *all = targets_list(place, &count);
    bool is_pointer_kept = !count;

    for (size_t i = 0; i < count; i++) {
        const struct symbol *variable = all[i].variable;
        unsigned from, to;
        bool is_certain = target_reach(&all[i], bytes, &from, &to) && count == 1 && !it->unordered;

        for (unsigned index = memory_cell_at(it->program, variable, from);
             is_within(it, variable, index, to); index++) {
            const struct cell *cell = memory_cell(it->program, index);

            if (cell->is_pointer)
                store_pointer(it, index, value.targets);
            is_pointer_kept |= cell->is_pointer;
            if (!outlives_statement(variable))
                continue;
            bits_add(it->effects->may_write, index);
            if (is_certain && cell->offset >= from && cell->offset + cell->bytes <= to)
                bits_add(it->now->written, index);
        }
    }
    if (value.targets && !is_pointer_kept && (term->stride || term->kind == TERM_COPY))
        analysis_refuse(it, term, "a pointer is stored as something else, and cannot be followed");
}
