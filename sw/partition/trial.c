#include "trial.h"

#include "builder/command.h"
#include "builder/template.h"
#include "folder.h"
#include "node_code.h"

// Beyond the model's locals: saved registers, the libraries' frames, and the linker's padding.
enum { STACK_BYTES = 2048 };

struct tape {
    unsigned row_bytes, bytes;
    unsigned char *memory; // as the last batch left it
    size_t memory_bytes;
};

struct batch {
    struct trial *trial;
    struct simulator *simulator;
    const GPtrArray *flags;
    const struct signals *inputs;
    char *folder;
    struct tape *tapes;
    unsigned first, steps;
};

struct trial *trial_new(const struct layout *layout, GError **error)
{
    struct trial *it = g_new(struct trial, 1);

    *it = (struct trial){layout, .nodes = g_new0(struct node_trial, layout->mesh.nodes)};
    for (unsigned node = 0; node < layout->mesh.nodes; node++) {
        it->nodes[node].files = files_new();
        if (!node_code_write(layout, node, it->nodes[node].files, error))
            return NULL;
    }
    return it;
}

static const struct share *share_of(const struct batch *it, unsigned node)
{
    return &it->trial->layout->shares[node];
}

static unsigned bytes_of(const struct batch *it, unsigned cell)
{
    return memory_cell(it->trial->layout->model->program, cell)->bytes;
}

static char *tape_text(const struct batch *it, unsigned node, bool is_continued, GError **error)
{
    const struct tape *tape = &it->tapes[node];
    g_autoptr(GByteArray) bytes = g_byte_array_new();
    g_autoptr(GString) words = g_string_new(NULL);
    g_autofree char *steps = g_strdup_printf("%u", it->steps);
    g_autofree char *wrong_step =
        g_strdup_printf("%u", MAX(it->trial->nodes[node].wrong_step, it->first) - it->first);
    g_autofree char *last = g_strdup_printf("%u", tape->bytes / 4 + 1);

    g_byte_array_append(bytes, tape->memory, tape->memory_bytes);
    for (unsigned step = it->first; step < it->first + it->steps; step++)
        FOR_BITS (cell, share_of(it, node)->inputs)
            g_byte_array_append(bytes, signals_at(it->inputs, step, cell), bytes_of(it, cell));
    for (unsigned at = 0; at < bytes->len; at += 4) {
        uint32_t word = 0;

        memcpy(&word, bytes->data + at, MIN(4, bytes->len - at));
        g_string_append_printf(words, "%s0x%08x,", at % 28 ? " " : "\n        ", word);
    }
    return template_fill(NODE_TEMPLATE("mesh_tape.c.in"), error, "STEPS", steps, "IS_RESUMED",
                         it->first ? "1" : "0", "IS_CONTINUED", is_continued ? "1" : "0", "WORDS",
                         words->str, "LAST", last, "WRONG_STEP", wrong_step, NULL);
}

static bool write_folders(const struct batch *it, GError **error)
{
    bool is_continued = it->steps && it->first + it->steps < it->inputs->steps;
    g_autoptr(GTree) files = files_new();

    for (unsigned node = 0; node < it->trial->layout->mesh.nodes; node++) {
        g_autofree char *name = g_strdup_printf("node%u", node);
        GTree *own = it->trial->nodes[node].files;
        char *text =
            share_of(it, node)->phases->len ? tape_text(it, node, is_continued, error) : NULL;

        if (*error)
            return false;
        if (!it->steps)
            files_add_folder(files, name, own);
        if (text)
            g_tree_insert(files, g_build_filename(name, "mesh_tape.c", NULL), text);
        if (text && it->steps && !it->first)
            g_tree_insert(own, g_strdup("mesh_tape.c"), tape_text(it, node, false, error));
    }
    return files_write(files, it->folder, error);
}

// A report for any outcome, or NULL with *error set.
static json_t *launch(const GPtrArray *command, GError **error)
{
    g_autofree char *output = NULL, *messages = NULL;

    if (!g_spawn_sync(NULL, (char **)command->pdata, NULL, 0, NULL, NULL, &output, &messages, NULL,
                      error))
        return NULL;

    json_t *report = json_loads(output, 0, NULL);
    if (!report)
        (void)gs_error(error, "the simulator gave no report:\n%s", messages);
    return report;
}

// Returns the report of a run that passed, or NULL with *error set.
static json_t *simulate(const struct batch *it, GError **error)
{
    struct mesh mesh = it->trial->layout->mesh;
    g_autoptr(GPtrArray) command = words_new();

    words_add(command, it->simulator->goldstep, "sim", "soc", "--json", NULL);
    words_addf(command, "--mesh=%ux%u", mesh.columns, mesh.nodes / mesh.columns);
    words_addf(command, "-GMemoryKiB=%u", mesh.memory_kib);
    words_add_all(command, it->simulator->flags);
    if (it->flags && it->steps)
        words_add_all(command, it->flags);
    words_addf(command, "--emit=%s", it->folder);
    for (unsigned node = 0; node < mesh.nodes; node++)
        words_addf(command, "%s/node%u", it->folder, node);

    g_autoptr(json_t) report = write_folders(it, error) ? launch(command, error) : NULL;
    if (!report)
        return NULL;
    it->simulator->cycles += json_whole(report, "cycles");
    if (json_says(report, "status", "pass"))
        return g_steal_pointer(&report);

    // The folders are named as --emit would.
    json_t *failure = it->simulator->failure = json_incref(json_object_get(report, "failure"));
    g_autoptr(GString) message = g_string_new(json_text(failure ? failure : report, "message"));
    g_autofree char *prefix = g_strconcat(it->folder, "/", NULL);
    g_string_replace(message, prefix, "", 0);
    (void)gs_error(error, "%s", message->str);
    return NULL;
}

// Links the programs with empty tapes, to learn how many steps a batch can have. 0 is an error.
static unsigned size_tapes(struct batch *it, GError **error)
{
    const struct layout *layout = it->trial->layout;
    const struct program *program = layout->model->program;
    g_autoptr(json_t) report = simulate(it, error);
    unsigned all = it->inputs->steps, in_one = all, in_many = all, tightest = 0;

    if (!report)
        return 0;
    for (unsigned node = 0; node < layout->mesh.nodes; node++) {
        g_autofree char *path = g_strdup_printf("%s/node%u.elf", it->folder, node);
        struct footprint *used = &it->trial->nodes[node].footprint;

        if (!footprint_read(program, path, used, error))
            return 0;

        int64_t row = MAX(it->tapes[node].row_bytes, 1);
        int64_t room = layout->mesh.memory_kib * INT64_C(1024) - used->total - STACK_BYTES -
                       (int64_t)program->automatic_bytes;
        in_one = MIN(in_one, it->tapes[node].row_bytes ? MAX(room, 0) / row : all);
        if (MAX(room - used->writable, 0) / row < in_many) {
            in_many = MAX(room - used->writable, 0) / row;
            tightest = node;
        }
    }

    unsigned steps = in_one == all ? all : in_many;
    for (unsigned node = 0; node < layout->mesh.nodes; node++)
        it->tapes[node].bytes = steps * it->tapes[node].row_bytes +
                                (steps < all ? it->trial->nodes[node].footprint.writable + 64 : 0);
    if (!steps)
        (void)gs_error(
            error,
            "the program for node %u leaves too little of its %u KiB, which -G MemoryKiB "
            "sets, for a stack and the inputs",
            tightest, layout->mesh.memory_kib);
    return steps;
}

// Returns the rest of the text, or NULL if it does not begin with that many bytes.
static const char *take_hex(const char *text, void *to, size_t count)
{
    for (unsigned char *byte = to; text && count--; text += 2) {
        if (!g_ascii_isxdigit(text[0]) || !g_ascii_isxdigit(text[1]))
            return NULL;
        *byte++ = g_ascii_xdigit_value(text[0]) << 4 | g_ascii_xdigit_value(text[1]);
    }
    return text;
}

static bool take_console(struct batch *it, unsigned node, const char *text, GError **error)
{
    const struct share *share = share_of(it, node);
    struct tape *tape = &it->tapes[node];
    size_t stamps = share->phases->len + 1;

    for (unsigned step = it->first; share->phases->len && step < it->first + it->steps; step++) {
        text = take_hex(text, &it->trial->nodes[node].stamps[step * stamps], 4 * stamps);
        FOR_BITS (cell, share->outputs)
            text = take_hex(text, signals_at(it->trial->outputs, step, cell), bytes_of(it, cell));
        if (!text || *text++ != '\n')
            return gs_error(error, "node %u did not report step %u", node, step);
    }
    tape->memory_bytes = strcspn(text, "\n") / 2;
    tape->memory = g_realloc(tape->memory, tape->memory_bytes);
    return take_hex(text, tape->memory, tape->memory_bytes) ||
           gs_error(error, "node %u did not report its memory", node);
}

static bool run_batch(struct batch *it, GError **error)
{
    g_autoptr(json_t) report = simulate(it, error);
    const json_t *node;
    size_t i;

    json_array_foreach (json_object_get(report, "nodes"), i, node)
        if (!take_console(it, i, json_text(node, "output"), error))
            return false;
    json_decref(it->trial->waves);
    it->trial->waves = json_incref(json_object_get(report, "waves"));
    return report;
}

bool trial_run(struct trial *it, struct simulator *simulator, const GPtrArray *flags,
               const struct signals *inputs, GError **error)
{
    const struct layout *layout = it->layout;
    g_autofree char *folder =
        g_strdup_printf("%s/%u-on-%u", simulator->scratch, layout->kind, layout->mesh.nodes);
    struct batch batch = {
        it, simulator, flags, inputs, folder, g_new0(struct tape, layout->mesh.nodes), .first = 0};

    it->outputs = signals_new(layout->model, layout->model->outputs, inputs->steps);
    for (unsigned node = 0; node < layout->mesh.nodes; node++) {
        it->nodes[node].stamps =
            g_new(uint32_t, (size_t)inputs->steps * (layout->shares[node].phases->len + 1));

        FOR_BITS (cell, layout->shares[node].inputs)
            batch.tapes[node].row_bytes += bytes_of(&batch, cell);
    }

    unsigned steps = size_tapes(&batch, error);
    for (; steps && batch.first < inputs->steps; batch.first += steps) {
        batch.steps = MIN(steps, inputs->steps - batch.first);
        if (!run_batch(&batch, error))
            return false;
    }
    return steps;
}
