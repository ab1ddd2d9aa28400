#include "effects.h"

enum { FUEL = 50000 };

static targets *locate(struct analysis *it, const struct term *term)
{
    if (term->kind == TERM_VARIABLE)
        return targets_of(term->symbol);
    if (term->kind != TERM_MEMBER)
        return run_term(it, term->kind == TERM_POINTEE ? term->parts[0] : term).targets;

    targets *member = targets_member(locate(it, term->parts[0]), term->number, term->bytes);
    return term->is_bit_field ? targets_moved(member, unknown_value, 0) : member;
}

static struct value *tracked(const struct analysis *it, const struct term *term)
{
    bool is_tracked =
        term->kind == TERM_VARIABLE && term->symbol->slot >= 0 && !term->symbol->is_address_taken;

    return is_tracked ? &it->now->locals[term->symbol->slot] : NULL;
}

static struct value load(struct analysis *it, const struct term *term, targets *place)
{
    struct value value = analysis_read(it, place, term->bytes);

    return tracked(it, term) ? *tracked(it, term) : value_converted(value, term);
}

static struct value store(struct analysis *it, const struct term *term, targets *place,
                          struct value value)
{
    value = term->is_bit_field ? unknown_value : value_converted(value, term);
    analysis_write(it, term, place, term->bytes, tracked(it, term) ? unknown_value : value);
    if (tracked(it, term))
        *tracked(it, term) = value;
    return value;
}

// Whether a call in one operand could come before or after what another reads.
static bool is_unordered(const struct term *term)
{
    unsigned calls = 0, others = 0;

    for (unsigned i = 0; i < term->count; i++) {
        const struct term *part = term->parts[i];
        bool is_written = i == 0 && term->kind == TERM_ASSIGN;

        while (is_written && part->kind == TERM_MEMBER)
            part = part->parts[0];
        calls += part->has_call;
        others += part->kind != TERM_CONSTANT && !(is_written && part->kind == TERM_VARIABLE);
    }
    return calls && others > 1;
}

// The caller must g_free() the values. A first operand that is assigned to gives its place.
static struct value *run_operands(struct analysis *it, const struct term *term)
{
    struct value *values = g_new0(struct value, term->count + 1);
    bool is_assignment = term->kind == TERM_ASSIGN || term->kind == TERM_UPDATE;
    unsigned unordered = term->has_call && is_unordered(term);

    it->unordered += unordered;
    for (unsigned i = 0; i < term->count; i++) {
        if (i == 0 && is_assignment)
            values[0].targets = locate(it, term->parts[0]);
        else
            values[i] = run_term(it, term->parts[i]);
    }
    it->unordered -= unordered;
    return values;
}

static struct value call(struct analysis *it, const struct term *term,
                         const struct value *arguments)
{
    const struct symbol *function = term->symbol;
    struct state *caller = it->now, *returned = NULL, **outer_returned = it->returned;
    struct value result = unknown_value, *outer_result = it->result;

    if (g_ptr_array_find(it->callers, function, NULL))
        analysis_refuse(it, term, "recursion cannot be partitioned");
    if (it->error)
        return unknown_value;

    g_ptr_array_add(it->callers, (void *)function);
    it->now = state_new(caller->written, function->slot_count);
    it->returned = &returned;
    it->result = &result;
    for (unsigned i = 0; i < term->count; i++) {
        const struct term *parameter = function->parameters->pdata[i];

        store(it, parameter, locate(it, parameter), arguments[i]);
    }
    run_term(it, function->body);
    state_join(&returned, it->now);
    if (returned)
        bits_add_all(caller->written, returned->written);
    state_free(returned);
    it->now = caller;
    it->returned = outer_returned;
    it->result = outer_result;
    g_ptr_array_set_size(it->callers, (int)it->callers->len - 1);
    return result;
}

// memcpy, memset and memcmp.
static struct value run_on_bytes(struct analysis *it, const struct term *term,
                                 const struct value *arguments)
{
    bool is_known = arguments[2].is_known && arguments[2].number < INT32_MAX;
    unsigned bytes = is_known ? arguments[2].number : 1;
    targets *first = arguments[0].targets, *second = arguments[1].targets;

    if (!is_known) {
        first = targets_moved(first, unknown_value, 1);
        second = targets_moved(second, unknown_value, 1);
    }

    struct value copied = analysis_read(it, second, bytes);
    if (term->kind == TERM_COMPARE)
        analysis_read(it, first, bytes);
    else if (bytes)
        analysis_write(it, term, first, bytes, copied);
    return (struct value){.targets = term->kind == TERM_COMPARE ? NULL : arguments[0].targets};
}

static struct value run_cast(struct analysis *it, const struct term *term, struct value operand)
{
    bool is_to_integer = term->number_kind == SIGNED || term->number_kind == UNSIGNED;
    bool is_null = operand.is_known && !operand.number;

    if (is_to_integer && term->parts[0]->stride)
        analysis_refuse(it, term, "a pointer is cast to an integer, and cannot be followed");
    if (term->stride && term->parts[0]->number_kind != NOT_A_NUMBER && !is_null)
        analysis_refuse(it, term, "an integer is cast to a pointer, and cannot be followed");
    return value_converted(operand, term);
}

// A term whose operands are all evaluated.
static struct value run_operation(struct analysis *it, const struct term *term)
{
    g_autofree struct value *operands = run_operands(it, term);
    struct value value = unknown_value;

    switch (term->kind) {
    case TERM_CAST:
        return run_cast(it, term, operands[0]);
    case TERM_UNARY:
        return value_of_unary(term, operands[0]);
    case TERM_BINARY:
        return value_of_binary(term, operands[0], operands[1]);
    case TERM_ASSIGN:
        return store(it, term->parts[0], operands[0].targets, operands[1]);
    case TERM_UPDATE: {
        struct value old = load(it, term->parts[0], operands[0].targets);

        value = value_of_binary(term, old, operands[1]);
        value = store(it, term->parts[0], operands[0].targets, value);
        return term->is_late ? old : value;
    }
    case TERM_LIST:
        for (unsigned i = 0; i < term->count; i++)
            value = value_join(value, operands[i]);
        return value;
    case TERM_CALL:
        return call(it, term, operands);
    case TERM_PURE:
        return unknown_value;
    default:
        return run_on_bytes(it, term, operands);
    }
}

static struct value run_binary(struct analysis *it, const struct term *term)
{
    bool is_and = term->operation == OPERATOR('&', '&');

    if (term->operation == UNKNOWN_OPERATOR) { // so the right operand may not run
        struct value left = unknown_value;

        it->unordered += term->has_call;
        left = run_term(it, term->parts[0]);
        it->unordered -= term->has_call;
        return value_of_binary(term, left, run_either(it, unknown_value, term->parts[1], NULL));
    }
    if (!is_and && term->operation != OPERATOR('|', '|'))
        return run_operation(it, term);

    struct value left = run_term(it, term->parts[0]);
    struct value right =
        run_either(it, left, is_and ? term->parts[1] : NULL, is_and ? NULL : term->parts[1]);
    if (left.is_known && (left.number != 0) != is_and)
        return value_known(!is_and);
    return right.is_known ? value_known(right.number != 0) : unknown_value;
}

struct value run_term(struct analysis *it, const struct term *term)
{
    struct value value = unknown_value;

    if (!term || !it->now)
        return value;
    switch (term->kind) {
    case TERM_VARIABLE:
    case TERM_MEMBER:
    case TERM_POINTEE:
        value.targets = locate(it, term);
        return term->is_array ? value : load(it, term, value.targets);
    case TERM_CONSTANT:
        return term->is_known ? value_known(term->number) : value;
    case TERM_ADDRESS:
        return (struct value){.targets = locate(it, term->parts[0])};
    case TERM_BINARY:
        return run_binary(it, term);
    case TERM_CHOICE:
        return run_either(it, run_term(it, term->parts[0]), term->parts[1], term->parts[2]);
    case TERM_BLOCK:
    case TERM_CASE:
        for (unsigned i = 0; i < term->count; i++)
            value = run_term(it, term->parts[i]);
        break;
    case TERM_LOOP:
        run_loop(it, term);
        break;
    case TERM_SWITCH:
        run_switch(it, term);
        break;
    case TERM_BREAK:
    case TERM_CONTINUE:
        state_join(term->kind == TERM_BREAK ? it->broken : it->continued,
                   g_steal_pointer(&it->now));
        break;
    case TERM_RETURN:
        run_return(it, term);
        break;
    case TERM_REFUSED:
        analysis_refuse(it, term, term->refusal);
        break;
    default:
        return run_operation(it, term);
    }
    return value;
}

static void run_statement(struct analysis *it, const struct term *term, struct effects *effects)
{
    effects_reset(effects, it->program);
    it->effects = effects;
    it->fuel = FUEL;
    bits_keep_only(it->now->written, effects->writes);
    run_term(it, term);
    if (it->now)
        bits_add_all(effects->writes, it->now->written);
    else
        analysis_refuse(it, term, "this statement never ends");
}

static void run_body(struct analysis *it, const struct body *body)
{
    g_autofree struct bits *none = memory_set(it->program);

    it->now = state_new(none, body->function ? body->function->slot_count : 0);
    for (guint i = 0; i < body->statements->len && !it->error; i++) {
        struct statement *statement = body->statements->pdata[i];

        run_statement(it, statement->term, &statement->effects);
    }
    state_free(it->now);
}

bool effects_find(struct program *program, struct body *initialize, struct body *step,
                  GError **error)
{
    g_autofree targets **pointers = g_new0(targets *, program->cells->len + 1);
    g_autoptr(GPtrArray) callers = g_ptr_array_new();
    struct analysis it = {program, .pointers = pointers, .callers = callers};
    struct body statics = {.statements = g_ptr_array_new()};

    for (guint i = 0; i < program->initializers->len; i++)
        g_ptr_array_add(statics.statements,
                        g_memdup2(&(struct statement){.term = program->initializers->pdata[i]},
                                  sizeof(struct statement)));
    do {
        it.have_pointers_grown = false;
        run_body(&it, &statics);
        run_body(&it, initialize);
        run_body(&it, step);
    } while (it.have_pointers_grown && !it.error);
    if (it.error)
        g_propagate_error(error, it.error);
    return !it.error;
}
