#include "threaded-c/output.h"

#include "builder/template.h"

#define TEMPLATE(name) "sw/threaded-c/templates/" name ".c.in"

// Takes what template_fill() returned.
static bool append(GString *text, char *filled)
{
    if (!filled)
        return false;
    g_string_append(text, filled);
    g_free(filled);
    return true;
}

static bool append_slot(GString *text, const struct procedure *procedure, const struct fiber *fiber,
                        GError **error)
{
    const char *count = run_is_empty(fiber->count) ? "1" : run_phrase(fiber->count);
    bool has_reset = !run_is_empty(fiber->reset);

    // A count that serves as the reset too is evaluated once.
    bool is_plain = has_reset || fiber->count.end - fiber->count.first <= 1;
    return append(text, template_fill(is_plain ? TEMPLATE("slot") : TEMPLATE("slot_once"), error,
                                      "PLACE", token_place(fiber->start), "PROCEDURE",
                                      procedure->name->text, "FIBER", fiber->name, "COUNT", count,
                                      "RESET", has_reset ? run_phrase(fiber->reset) : count, NULL));
}

static bool append_fiber(GString *text, const struct procedure *procedure,
                         const struct fiber *fiber, GError **error)
{
    g_autoptr(GString) slots = g_string_new(NULL);
    const char *name = procedure->name->text;
    const char *heading = fiber->name
                              ? spell("EARTH_FIBER(%s, %s)", name, fiber->name)
                              : spell("EARTH_PROCEDURE(%s, %u)", name, procedure->fibers->len - 1);

    FOR_EACH (struct fiber, other, procedure->fibers) {
        if (!fiber->name && other->name && !append_slot(slots, procedure, other, error))
            return false;
    }
    return append(text, template_fill(TEMPLATE("fiber"), error, "PLACE", token_place(fiber->start),
                                      "HEADING", heading, "COPIES", fiber->copies->str, "SLOTS",
                                      slots->str, "BODY", run_lines(fiber->body), "END_PLACE",
                                      token_place(fiber->body.end), NULL));
}

static bool append_definition(GString *text, const struct procedure *procedure, GError **error)
{
    g_autoptr(GString) fibers = g_string_new(NULL);
    const char *name = procedure->name->text;

    for (guint i = 1; i < procedure->fibers->len; i++) {
        const struct fiber *fiber = procedure->fibers->pdata[i];

        g_string_append_printf(fibers, "EARTH_DECLARE_FIBER(%s, %s, %u);\n", name, fiber->name,
                               i - 1);
    }
    if (!append(text, template_fill(TEMPLATE("frame"), error, "HOISTED", procedure->hoisted->str,
                                    "PLACE", token_place(procedure->name), "PROCEDURE", name,
                                    "LOCALS", procedure->locals->str, "FIBERS", fibers->str, NULL)))
        return false;
    FOR_EACH (struct fiber, fiber, procedure->fibers) {
        if (!append_fiber(text, procedure, fiber, error))
            return false;
    }
    return true;
}

static void append_plain(GString *text, struct run code)
{
    if (!run_is_empty(code))
        g_string_append_printf(text, "%s\n\n", run_lines(code));
}

char *output_write(const struct program *program, GError **error)
{
    g_autoptr(GString) text = g_string_new(NULL);
    struct token *next = program->tokens.first;

    FOR_EACH (struct procedure, procedure, program->procedures) {
        append_plain(text, (struct run){next, procedure->text.first});
        next = procedure->text.end;
        if (procedure == program_first_mention(program, procedure->name->text) &&
            !append(text,
                    template_fill(TEMPLATE("arguments"), error, "PLACE",
                                  token_place(procedure->name), "PROCEDURE", procedure->name->text,
                                  "MEMBERS", procedure->arguments->str, NULL)))
            return NULL;
        if (procedure->fibers->len && !append_definition(text, procedure, error))
            return NULL;
    }
    append_plain(text, (struct run){next, program->tokens.end});
    return template_fill(TEMPLATE("program"), error, "CODE", g_strchomp(text->str), NULL);
}
