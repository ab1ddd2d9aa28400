// Writes a schedule as XML. Every name in it is made of C's identifiers, and needs no escaping.

#include "schedule.h"

static const char declaration[] = "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n";

static void append_links(GString *text, const struct model *model, const struct schedule *schedule,
                         const char *kind, const struct bits *tasks)
{
    if (bits_next(tasks, 0) < 0)
        return;
    g_string_append_printf(text, "    <%ss>\n", kind);
    FOR_BITS (task, tasks)
        g_string_append_printf(text, "      <%s name=\"%s\" node=\"%u\"/>\n", kind,
                               model_task(model, task)->name, schedule->node[task]);
    g_string_append_printf(text, "    </%ss>\n", kind);
}

static void open_task(GString *text, const struct model *model, const struct schedule *schedule,
                      unsigned position)
{
    unsigned index = schedule->order[position], line;
    const struct task *task = model_task(model, index);
    const struct statement *first = model->step->statements->pdata[task->first];
    g_autofree struct bits *producers = model_producers(model, index, false);
    g_autofree struct bits *consumers = bits_new(schedule->count);

    for (unsigned other = index + 1; other < schedule->count; other++)
        for (guint i = 0; i < model_task(model, other)->uses->len; i++)
            if (task_use(model_task(model, other), i)->producer == (int)index)
                bits_add(consumers, other);
    clang_getExpansionLocation(clang_getCursorLocation(g_array_index(first->cursors, CXCursor, 0)),
                               NULL, &line, NULL, NULL);
    g_string_append_printf(text, "  <task name=\"%s\" node=\"%u\" start=\"%u\" line=\"%u\">\n",
                           task->name, schedule->node[index], position, line);
    append_links(text, model, schedule, "pred", producers);
    append_links(text, model, schedule, "succ", consumers);
}

char *schedule_as_xml(const struct model *model, const struct schedule *schedule)
{
    GString *text = g_string_append(g_string_new(declaration), "<tasks>\n");

    for (unsigned position = 0; position < schedule->count; position++) {
        open_task(text, model, schedule, position);
        g_string_append(text, "  </task>\n");
    }
    return g_string_free(g_string_append(text, "</tasks>\n"), FALSE);
}

static void append_cells(GString *text, const struct model *model, const char *kind,
                         const struct bits *cells)
{
    g_autoptr(GArray) runs = memory_runs(model->program, cells);

    g_string_append_printf(text, "    <%ss>\n", kind);
    for (guint i = 0; i < runs->len; i++) {
        struct run run = g_array_index(runs, struct run, i);

        g_string_append_printf(text, "      <%s name=\"%s\"", kind,
                               memory_cell(model->program, run.first)->name);
        if (run.count > 1)
            g_string_append_printf(text, " elements=\"%u\"", run.count);
        g_string_append(text, "/>\n");
    }
    g_string_append_printf(text, "    </%ss>\n", kind);
}

char *schedule_node_as_xml(const struct model *model, const struct schedule *schedule,
                           unsigned node)
{
    GString *text = g_string_append(g_string_new(declaration), "<tasks>\n");

    for (unsigned position = 0; position < schedule->count; position++) {
        const struct task *task = model_task(model, schedule->order[position]);

        if (schedule->node[schedule->order[position]] != node)
            continue;

        g_autofree struct bits *used = memory_set(model->program);
        for (guint i = 0; i < task->uses->len; i++)
            bits_add(used, task_use(task, i)->cell);
        open_task(text, model, schedule, position);
        append_cells(text, model, "input", used);
        append_cells(text, model, "output", task->results);
        g_string_append(text, "  </task>\n");
    }
    return g_string_free(g_string_append(text, "</tasks>\n"), FALSE);
}
