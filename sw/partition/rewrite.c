// Writes a node's step and initialize functions from the statements of the original ones.

#include "node_code.h"
#include "spans.h"
#include "syntax/edits.h"
#include "trim.h"

struct writer {
    const struct layout *layout;
    const struct model *model;
    needs *needed;
    GString *text;
};

static void write_statement(struct writer *it, const struct statement *statement)
{
    g_string_append_printf(it->text, "  %s\n",
                           statement->text + strspn(statement->text, " \t\r\n"));
    for (guint i = 0; i < statement->cursors->len; i++) {
        CXCursor cursor = g_array_index(statement->cursors, CXCursor, i);

        needs_add_code(it->needed, cursor);
        if (cursor.kind == CXCursor_VarDecl)
            needs_add_symbol(it->needed, program_symbol(it->model->program, cursor));
    }
}

static void write_task(struct writer *it, unsigned index)
{
    const struct task *task = model_task(it->model, index);

    g_string_append_printf(it->text, "\n  /* ---- Task %s ---- */\n", task->name);
    for (unsigned i = task->first; i <= task->last; i++)
        write_statement(it, it->model->step->statements->pdata[i]);
}

static void write_copies(struct writer *it, const struct action *action)
{
    const struct parcel *parcel = action->parcel;
    g_autoptr(GArray) runs = memory_runs(it->model->program, action->cells);

    for (guint i = 0; i < runs->len; i++) {
        struct run run = g_array_index(runs, struct run, i);
        const char *name = memory_cell(it->model->program, run.first)->name;
        unsigned offset = parcel_offset(it->model, parcel, (int)run.first);

        if (action->kind == ACTION_GET)
            g_string_append_printf(it->text, "  MESH_GET(%s, mesh_from_%u, %u, %u);\n", name,
                                   parcel->from, 4 * parcel->start + offset, run.bytes);
        else if (parcel->send)
            g_string_append_printf(it->text, "  MESH_PUT(mesh_outbox, %u, %s, %u);\n", offset, name,
                                   run.bytes);
        else
            g_string_append_printf(it->text,
                                   "  MESH_PUT(mesh_from_%u, %u, %s, %u); /* for later */\n",
                                   parcel->from, 4 * parcel->start + offset, name, run.bytes);
    }
    needs_add_cells(it->needed, action->cells);
}

static void write_phase(struct writer *it, const struct phase *phase)
{
    const struct parcel *message = phase->message;

    if (phase->kind == PHASE_SEND)
        g_string_append_printf(it->text, "\n  /* To node %u */\n", message->to);
    if (phase->kind == PHASE_RECEIVE)
        g_string_append_printf(
            it->text, "\n  /* From %s, on node %u */\n  mesh_await(%u, mesh_from_%u + %u);\n",
            model_task(it->model, message->producer)->name, message->from, message->from,
            message->from, message->start + message->words);
    for (guint i = 0; i < phase->actions->len; i++) {
        const struct action *action = &g_array_index(phase->actions, struct action, i);

        if (action->kind == ACTION_RUN)
            write_task(it, action->task);
        else
            write_copies(it, action);
    }
    if (phase->kind == PHASE_SEND)
        g_string_append_printf(it->text, "  mesh_send(%u, %u);\n", message->to, message->words);
}

// Puts the text that has been written, under the locals that it uses, in place of the old body.
static void replace_body(struct writer *it, GHashTable *edits, const struct body *body)
{
    g_autoptr(GString) locals = g_string_new(NULL);

    for (guint i = 0; i < body->locals->len; i++) {
        const struct local *local = &g_array_index(body->locals, struct local, i);

        // In memory, a task's results must be complete at its stamp.
        bool is_pinned = it->layout->kind == LAYOUT_PROFILE && local->symbol->is_automatic;
        if (g_hash_table_contains(it->needed->symbols, local->symbol))
            g_string_append_printf(locals, "  %s%s;\n", is_pinned ? "static " : "",
                                   local->declaration);
    }
    edits_replace(trim_edits(edits, body->function->source), body->braces, "{\n%s%s}", locals->str,
                  it->text->str + (!locals->len && *it->text->str == '\n'));
    g_string_truncate(it->text, 0);
}

static void write_step(struct writer *it, GHashTable *edits, const struct share *share)
{
    const struct symbol *step = it->model->program->step;
    unsigned above = span_with_comments(step->source->text, syntax_span(step->definition)).start;

    for (guint i = 0; i < share->phases->len; i++) {
        write_phase(it, share->phases->pdata[i]);
        if (i + 1 < share->phases->len) // the caller takes the last
            g_string_append_printf(it->text, "  MESH_STAMP(%u);\n", i + 1);
    }
    replace_body(it, edits, it->model->step);
    edits_replace(trim_edits(edits, step->source), (struct span){above, above},
                  "%s#include \"mesh_plan.h\"\n\n",
                  above && step->source->text[above - 1] != '\n' ? "\n" : "");
}

// Keeps the statements that the node's first step depends on.
static void write_initialize(struct writer *it, GHashTable *edits, const struct share *share)
{
    const GPtrArray *statements = it->model->initialize->statements;
    g_autofree struct bits *live = bits_copy(share->initial);
    g_autofree struct bits *kept = bits_new(statements->len);

    for (guint i = statements->len; i-- > 0;) {
        const struct effects *effects = &body_statement(it->model->initialize, i)->effects;

        if (bits_meet(effects->may_write, live)) {
            bits_add(kept, i);
            bits_remove_all(live, effects->writes);
            bits_add_all(live, effects->reads);
        }
    }
    FOR_BITS (i, kept) {
        g_string_append_c(it->text, '\n');
        write_statement(it, statements->pdata[i]);
    }
    replace_body(it, edits, it->model->initialize);
}

void rewrite_model(const struct layout *layout, unsigned node, GTree *files)
{
    const struct share *share = &layout->shares[node];
    struct program *program = layout->model->program;
    g_autoptr(needs) needed = needs_new(program);
    g_autoptr(GString) text = g_string_new(NULL);
    g_autoptr(GHashTable) edits = trim_new();
    struct writer it = {layout, layout->model, needed, text};
    bool is_untouched = layout->kind == LAYOUT_ORIGINAL;
    void (*add)(needs *, struct symbol *) = is_untouched ? needs_add_symbol : needs_add_name;

    add(needed, program->step);
    if (program->initialize)
        add(needed, program->initialize);
    needs_add_cells(needed, share->inputs);
    needs_add_cells(needed, share->outputs);
    if (!is_untouched) {
        write_step(&it, edits, share);
        if (program->initialize)
            write_initialize(&it, edits, share);
        trim_unneeded(edits, needed);
    }
    trim_apply(edits, needed, files);
}
