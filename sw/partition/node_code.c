#include "node_code.h"

#include "builder/files.h"
#include "builder/template.h"
#include "builder/words.h"

// The caller must g_free() it.
static char *regions_of(const struct program *program, const struct bits *cells,
                        GPtrArray *includes)
{
    g_autoptr(GArray) runs = memory_runs(program, cells);
    GString *text = g_string_new(NULL);

    for (guint i = 0; i < runs->len; i++) {
        struct run run = g_array_index(runs, struct run, i);
        const struct cell *cell = memory_cell(program, run.first);
        const struct source *header =
            program_source_of(program, clang_getCanonicalCursor(cell->variable->definition));
        g_autofree char *include = g_strdup_printf("#include \"%s\"\n", header->name);

        words_add_once(includes, include);
        g_string_append_printf(text, "    {&%s, %u},\n", cell->name, run.bytes);
    }
    return g_string_free(text, FALSE);
}

static bool add_file(GTree *files, const char *name, char *text)
{
    if (text)
        g_tree_insert(files, g_strdup(name), text);
    return text;
}

static bool write_plan(const struct layout *layout, unsigned node, GTree *files, GError **error)
{
    const struct program *program = layout->model->program;
    const struct share *share = &layout->shares[node];
    g_autoptr(GString) declarations = g_string_new(NULL), boxes = g_string_new(NULL),
                       inboxes = g_string_new(NULL), prototypes = g_string_new(NULL);
    g_autoptr(GPtrArray) headers = words_new(), numbers = words_new();
    g_autofree char *inputs = regions_of(program, share->inputs, headers);
    g_autofree char *outputs = regions_of(program, share->outputs, headers);
    g_autofree char *includes = words_join(headers, "");

    for (unsigned from = 0; from < layout->mesh.nodes; from++) {
        unsigned words = share->inbox_words[from];

        if (!words)
            continue;
        g_string_append_printf(declarations, "extern uint32_t mesh_from_%u[%u];\n", from, words);
        g_string_append_printf(boxes, "NEAR uint32_t mesh_from_%u[%u];\n", from, words);
        if (from != node)
            g_string_append_printf(inboxes, "    {mesh_from_%u, %u, .node = %u},\n", from, words,
                                   from);
    }
    if (program->initialize)
        g_string_append_printf(prototypes, "void %s(void);\n", program->initialize->name);
    g_string_append_printf(prototypes, "void %s(void);\n", program->step->name);
    words_addf(numbers, "%u", node);
    words_addf(numbers, "%u", share->phases->len);
    words_addf(numbers, "%u", share->outbox_words);
    words_addf(numbers, "%u", layout->leader);

    char **number = (char **)numbers->pdata;
    return add_file(files, "mesh_plan.h",
                    template_fill(NODE_TEMPLATE("mesh_plan.h.in"), error, "NODE", number[0],
                                  "DECLARATIONS", g_strchomp(declarations->str), NULL)) &&
           add_file(files, "mesh_plan.c",
                    template_fill(NODE_TEMPLATE("mesh_plan.c.in"), error, "NODE", number[0],
                                  "PHASES", number[1], "OUTBOX_WORDS", number[2], "LEADER",
                                  number[3], "MODEL", program->name, "INCLUDES", includes,
                                  "PROTOTYPES", prototypes->str, "BOXES", boxes->str, "INBOXES",
                                  inboxes->str, "INPUTS", inputs, "OUTPUTS", outputs, "STEP",
                                  program->step->name, "INITIALIZE",
                                  program->initialize ? program->initialize->name : "0", NULL));
}

bool node_code_write(const struct layout *layout, unsigned node, GTree *files, GError **error)
{
    g_autofree char *fixed = data_path("sw/partition/node");
    g_autofree char *number = g_strdup_printf("%u", node);

    add_file(files, "tasks.xml", schedule_node_as_xml(layout->model, layout->schedule, node));
    if (!layout->shares[node].phases->len)
        return add_file(files, "mesh_node.c",
                        template_fill(NODE_TEMPLATE("idle.c.in"), error, "NODE", number, "MODEL",
                                      layout->model->program->name, NULL));
    rewrite_model(layout, node, files);
    return add_file(files, "mesh_node.h", file_read(fixed, "mesh_node.h", error)) &&
           add_file(files, "mesh_node.c", file_read(fixed, "mesh_node.c", error)) &&
           write_plan(layout, node, files, error);
}
