#include "mesh.h"

#include <goldstep/agent.h>
#include <goldstep/report.h>

enum { MOST_PLACES_LISTED = 8 };

static void report(struct mesh *mesh)
{
    g_autoptr(GString) all_output = g_string_new(NULL);
    json_t *nodes = json_array();
    json_t *exit_code = mesh->running ? json_null() : json_integer(0);

    for (struct node *node = mesh->nodes; node < mesh->nodes + mesh->count; node++) {
        g_autofree char *output = node_output(node);

        if (mesh->shows_output)
            node_show_output(node, mesh->count > 1);
        if (!node->has_exited)
            node_stop_counting(node, gs_sim_cycle(mesh->sim));
        if (node->exit_code)
            exit_code = json_integer(node->exit_code);
        g_string_append(all_output, output);
        json_array_append_new(
            nodes,
            json_pack("{si ss so sI sI}", "id", node->hart.id, "output", output, "exit_code",
                      node->has_exited ? json_integer(node->exit_code) : json_null(), "cycles",
                      (json_int_t)node->cycles, "instructions", (json_int_t)node->instructions));
    }
    if (mesh->units)
        mesh->report_units(mesh->units, nodes);
    gs_report("output", json_string(all_output->str));
    gs_report("exit_code", exit_code);
    gs_report("nodes", nodes);
}

void mesh_count_checks(struct mesh *mesh)
{
    uint64_t steps = 0;

    for (unsigned i = 0; i < mesh->count; i++)
        steps += mesh->nodes[i].steps;
    gs_agent_checked(mesh->sim, NULL, (steps - mesh->steps_counted) * LOCKSTEP_CHECKS);
    mesh->steps_counted = steps;
}

void mesh_report(struct mesh *mesh)
{
    mesh_count_checks(mesh);
    if (gs_request_is_primary())
        report(mesh);
}

void mesh_fail(struct mesh *mesh, const struct node *node, enum gs_failure kind, uint32_t pc,
               const char *what)
{
    mesh_report(mesh);
    gs_sim_fail(mesh->sim, kind, "node %u: %s, %s", node->hart.id, what, node_place(node, pc));
}

void mesh_fail_exception(struct mesh *mesh, const struct node *node)
{
    mesh_fail(mesh, node, GS_FAULT, node->exception.pc, lockstep_trap_text(&node->exception));
}

static bool is_running(const struct node *node)
{
    return !node->has_exited && !node->is_idle;
}

void mesh_fail_everywhere(struct mesh *mesh, enum gs_failure kind, const char *what)
{
    GString *text = g_string_new(what);
    bool is_listed[MESH_MOST_NODES] = {false};
    char *places[MESH_MOST_NODES];
    unsigned listed = 0;

    for (unsigned i = 0; i < mesh->count; i++)
        places[i] = node_place(&mesh->nodes[i], mesh->nodes[i].hart.pc);
    for (unsigned i = 0; i < mesh->count && listed <= MOST_PLACES_LISTED; i++) {
        if (!is_running(&mesh->nodes[i]) || is_listed[i])
            continue;
        if (listed++ == MOST_PLACES_LISTED) {
            g_string_append(text, "; and more");
            continue;
        }
        g_string_append_printf(text, "%s node %u", listed > 1 ? ";" : ":", i);
        for (unsigned j = i + 1; j < mesh->count; j++) {
            if (is_running(&mesh->nodes[j]) && strcmp(places[i], places[j]) == 0) {
                g_string_append_printf(text, ", %u", j);
                is_listed[j] = true;
            }
        }
        g_string_append_printf(text, " %s", places[i]);
    }
    mesh_report(mesh);
    gs_sim_fail(mesh->sim, kind, "%s", text->str);
}
