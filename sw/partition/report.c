#include "report.h"

#include "estimate.h"

static json_t *mismatch(const struct trial *original, const struct trial *mesh, unsigned step,
                        unsigned cell)
{
    const struct layout *layout = mesh->layout;
    const char *name = model_column(layout->model, cell);
    g_autofree char *expected = signals_text(original->outputs, step, cell);
    g_autofree char *actual = signals_text(mesh->outputs, step, cell);
    unsigned node = 0;

    while (!bits_have(layout->shares[node].outputs, cell))
        node++;

    g_autofree char *message = g_strdup_printf("%s is %s, expected %s (step %u, node %u)", name,
                                               actual, expected, step, node);
    return json_pack("{ss ss sI si si ss ss ss}", "kind", "mismatch", "message", message, "cycle",
                     (json_int_t)trial_stamp(mesh, step, node, layout->shares[node].phases->len),
                     "step", step, "node", node, "signal", name, "expected", expected, "actual",
                     actual);
}

bool report_comparison(json_t *report, const struct trial *original, const struct trial *mesh)
{
    json_t *failure = NULL;
    json_int_t checked = 0;

    for (unsigned step = 0; step < mesh->outputs->steps && !failure; step++) {
        FOR_BITS (cell, mesh->outputs->cells) {
            checked++;
            if (!failure && !signals_agree(original->outputs, mesh->outputs, step, cell))
                failure = mismatch(original, mesh, step, cell);
        }
    }
    json_object_set_new(report, "checked", json_integer(checked));
    if (failure)
        json_object_set_new(report, "failure", failure);
    return !failure;
}

static json_t *node_figures(const struct trial *mesh, unsigned node, struct node_timing timing)
{
    const struct schedule *schedule = mesh->layout->schedule;
    struct footprint footprint = mesh->nodes[node].footprint;
    json_t *tasks = json_array();

    for (unsigned i = 0; i < schedule->count; i++)
        if (schedule->node[schedule->order[i]] == node)
            json_array_append_new(
                tasks, json_string(model_task(mesh->layout->model, schedule->order[i])->name));
    return json_pack("{si so sf sf sf sf si si si}", "id", node, "tasks", tasks, "task",
                     timing.task, "send", timing.send, "wait", timing.wait, "receive",
                     timing.receive, "code_bytes", footprint.code, "data_bytes", footprint.data,
                     "program_bytes", footprint.total);
}

static void set_real(json_t *report, const char *key, double value)
{
    json_object_set_new(report, key, json_real(value));
}

void report_figures(json_t *report, const struct trial *original, const struct trial *mesh,
                    const struct costs *costs)
{
    const struct layout *layout = mesh->layout;
    struct timing single = timing_of(original), timing = timing_of(mesh);
    struct estimator *estimator = estimator_new(layout->model, costs, layout->mesh);
    json_t *nodes = json_array();

    json_object_set_new(report, "model", json_string(layout->model->program->name));
    json_add(report, "steps", costs->steps);
    json_add(report, "tasks", costs->tasks);
    json_add(report, "messages", 0);
    for (guint i = 0; i < layout->phases->len; i++)
        json_add(report, "messages",
                 ((struct phase *)layout->phases->pdata[i])->kind == PHASE_SEND);
    set_real(report, "speedup", single.step / timing.step);
    set_real(report, "bound", MIN(layout->mesh.nodes, timing_parallelism(layout->model, costs)));
    set_real(report, "step_cycles", timing.step);
    set_real(report, "single_step_cycles", single.step);
    set_real(report, "free_message_cycles", timing.without_messages);
    set_real(report, "predicted_cycles", estimator_run(estimator, layout->schedule).step);
    json_add(report, "worst_step_cycles", timing.worst);
    json_add(report, "single_worst_step_cycles", single.worst);
    json_add(report, "single_code_bytes", original->nodes[0].footprint.code);
    json_add(report, "single_data_bytes", original->nodes[0].footprint.data);
    for (unsigned node = 0; node < layout->mesh.nodes; node++)
        json_array_append_new(nodes, node_figures(mesh, node, timing.nodes[node]));
    json_object_set_new(report, "nodes", nodes);
    if (mesh->waves)
        json_object_set(report, "waves", mesh->waves);
}
