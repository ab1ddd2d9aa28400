// How the analysis runs branches and loops.

#include "effects.h"

enum { LONGEST_UNROLLED = 8192 };

struct value run_either(struct analysis *it, struct value condition, const struct term *yes,
                        const struct term *no)
{
    if (condition.is_known)
        return run_term(it, condition.number ? yes : no);

    struct state *other = state_copy(it->now);
    struct value value = run_term(it, yes);
    struct state *after = it->now;

    it->now = other;
    value = value_join(value, run_term(it, no));
    state_join(&it->now, after);
    return value;
}

// Unrolls while the condition is known, and from then on merges iterations until nothing changes.
void run_loop(struct analysis *it, const struct term *loop)
{
    struct state *ended = NULL, *continued = NULL;
    struct state **outer_broken = it->broken, **outer_continued = it->continued;
    bool is_merging = false;

    it->broken = &ended;
    it->continued = &continued;
    for (unsigned turn = 0; it->now; turn++) {
        bool is_tested = turn > 0 || !loop->is_late;
        struct state *before = state_copy(it->now);
        struct value condition = is_tested ? run_term(it, loop->parts[0]) : value_known(1);

        if (!condition.is_known || !condition.number)
            state_join(&ended,
                       condition.is_known ? g_steal_pointer(&it->now) : state_copy(it->now));
        run_term(it, loop->parts[1]);
        state_join(&it->now, g_steal_pointer(&continued));
        run_term(it, loop->parts[2]);

        is_merging |= !condition.is_known || turn >= LONGEST_UNROLLED || --it->fuel < 0;
        if (it->now && is_merging)
            state_join(&it->now, state_copy(before));
        if (it->now && is_tested && state_has_same_locals(it->now, before))
            state_free(g_steal_pointer(&it->now));
        state_free(before);
    }
    it->now = ended;
    it->broken = outer_broken;
    it->continued = outer_continued;
}

void run_switch(struct analysis *it, const struct term *term)
{
    const struct term *body = term->parts[1];
    struct state *ended = NULL, **outer_broken = it->broken;
    bool has_default = false;

    run_term(it, term->parts[0]);

    struct state *entry = g_steal_pointer(&it->now);
    it->broken = &ended;
    for (unsigned i = 0; i < body->count; i++) {
        if (body->parts[i]->kind == TERM_CASE)
            state_join(&it->now, state_copy(entry));
        has_default |= body->parts[i]->is_default;
        run_term(it, body->parts[i]);
    }
    state_join(&it->now, ended);
    state_join(&it->now, has_default ? NULL : state_copy(entry));
    state_free(entry);
    it->broken = outer_broken;
}

void run_return(struct analysis *it, const struct term *term)
{
    struct value value = run_term(it, term->parts[0]);

    if (!it->returned) {
        analysis_refuse(it, term, "a return before the end of this function cannot be partitioned");
        return;
    }
    *it->result = *it->returned ? value_join(*it->result, value) : value;
    state_join(it->returned, g_steal_pointer(&it->now));
}
