#include "cli/plan.h"

#include "builder/files.h"

#include <goldstep/formats/integer.h>

#define BLOCK(name) extern const struct gs_block name##_block;
BLOCKS
#undef BLOCK

#define BLOCK(name) &name##_block,
const struct gs_block *const blocks[] = {BLOCKS NULL};

struct gs_plan {
    GPtrArray *parameters; // NAME=VALUE, starting with those of -G
    const char *top;
    bool measures_cycles;
    struct gs_options *request;
    const char *variant;
};

const struct gs_block *plan_find_block(const char *name, GError **error)
{
    g_autoptr(GPtrArray) names = words_new();

    for (const struct gs_block *const *block = blocks; *block; block++) {
        if (strcmp(name, (*block)->name) == 0)
            return *block;
        words_add(names, (*block)->name, NULL);
    }

    g_autofree char *choices = words_join(names, ", ");
    (void)gs_error(error, "'%s' is not a block; the blocks are %s", name, choices);
    return NULL;
}

bool gs_plan_parameter(struct gs_plan *plan, const char *name, int64_t low, int64_t high,
                       int64_t *value, GError **error)
{
    g_autofree char *prefix = g_strconcat(name, "=", NULL);

    for (guint i = plan->parameters->len; i-- > 0;) {
        const char *setting = plan->parameters->pdata[i];
        uint64_t bits;

        if (!g_str_has_prefix(setting, prefix))
            continue;
        if (gs_integer_parse(setting + strlen(prefix), 64, true, &bits) != GS_INTEGER_OK ||
            (int64_t)bits < low || (int64_t)bits > high)
            return gs_error(
                error, "-G %s: %s is a whole number from %" G_GINT64_FORMAT " to %" G_GINT64_FORMAT,
                setting, name, low, high);
        *value = (int64_t)bits;
        g_ptr_array_remove_index(plan->parameters, i);
        break;
    }
    words_addf(plan->parameters, "%s%" G_GINT64_FORMAT, prefix, *value);
    return true;
}

void gs_plan_top(struct gs_plan *plan, const char *top)
{
    plan->top = top;
}

void gs_plan_variant(struct gs_plan *plan, const char *name)
{
    plan->variant = name;
}

void gs_plan_request(struct gs_plan *plan, const char *name, const char *value)
{
    gs_options_add(plan->request, name, "%s", value);
}

void gs_plan_measures_cycles(struct gs_plan *plan)
{
    plan->measures_cycles = true;
}

bool plan_add_verilog(sources *all, const struct gs_block *block, const char *top, GError **error)
{
    g_autofree char *rtl = data_path("rtl");
    g_autoptr(GPtrArray) folders = folder_list(rtl, "");
    bool ok = true;

    for (const char *const *file = block->files; ok && file && *file; file++) {
        g_autofree char *path = data_path(*file);
        ok = sources_add(all, path, error);
    }
    for (guint i = 0; ok && i < folders->len; i++) {
        g_autofree char *path = g_strdup_printf("%s/%s.sv", (char *)folders->pdata[i], top);

        if (g_file_test(folders->pdata[i], G_FILE_TEST_IS_DIR))
            ok = sources_add_folder(all, folders->pdata[i], error) &&
                 (!g_file_test(path, G_FILE_TEST_EXISTS) || sources_add(all, path, error));
    }
    return ok;
}

static bool add_driver(sources *all, const char *folder, GError **error)
{
    g_autoptr(GPtrArray) files = folder_list(folder, ".c");

    for (guint i = 0; i < files->len; i++)
        if (!g_str_has_prefix(strrchr(files->pdata[i], '/'), "/plan") &&
            !sources_add(all, files->pdata[i], error))
            return false;
    return true;
}

static bool add_c(sources *all, const struct gs_block *block, const char *variant, GError **error)
{
    g_autofree char *sim = data_path("sim");
    g_autofree char *folder = g_build_filename(sim, "drivers", block->name, NULL);
    g_autofree char *inner = g_build_filename(folder, variant, NULL);
    g_autofree char *golden = g_strdup_printf("%s/golden/%s.c", sim, block->name);

    words_add(all->cflags, "-D_GNU_SOURCE", "-iquote", sim, NULL);
    return add_driver(all, folder, error) && (!variant || add_driver(all, inner, error)) &&
           (!g_file_test(golden, G_FILE_TEST_EXISTS) || sources_add(all, golden, error));
}

static bool is_value_of(const struct gs_options *options, const char *name, const char *path)
{
    const char *value;

    for (size_t i = 0; (value = gs_options_nth(options, name, i)); i++)
        if (is_same_file(path, value))
            return true;
    return false;
}

// Whichever block it is, --save and --plot write, and its other options and operands may be read.
static bool spares_inputs(const struct gs_block *block, const struct gs_options *options,
                          GError **error)
{
    static const char *const outputs[] = {"save", "plot", NULL};

    for (const char *const *output = outputs; *output; output++) {
        const char *path = gs_options_get(options, *output);
        bool is_input = path && is_value_of(options, "operand", path);

        for (const struct gs_option *it = block->options; path && it->name; it++)
            is_input |= !g_strv_contains(outputs, it->name) && is_value_of(options, it->name, path);
        if (is_input)
            return gs_error(error, "--%s %s would overwrite an input of this run", *output, path);
    }
    return true;
}

bool plan_fill_job(job *it, const struct gs_block *block, const arguments *given, GError **error)
{
    g_autoptr(GPtrArray) parameters = words_new();
    struct gs_plan plan = {parameters, block->top, false, NULL, NULL};

    if (!job_take_arguments(it, given, error))
        return false;
    for (guint i = 0; i < given->operands->len; i++) {
        if (!block->operands)
            return gs_error(error, "%s takes only options, not '%s'; see --help", block->name,
                            (char *)given->operands->pdata[i]);
        gs_options_add(it->request, "operand", "%s", (char *)given->operands->pdata[i]);
    }
    add_parameters(parameters, given->options);
    plan.request = it->request;
    if (!spares_inputs(block, it->request, error) || !block->plan(&plan, it->request, error))
        return false;

    if (plan.measures_cycles && !gs_options_get(it->request, "stall"))
        gs_options_add(it->request, "stall", "0");
    words_add_all(build_add_model(it->build, block->top, plan.top), parameters);

    g_autofree char *name = g_strjoin("_", block->name, plan.variant, NULL);
    g_autofree char *view = g_strdup_printf("waves/%s.gtkw", name);
    it->view = data_path(view);
    return plan_add_verilog(it->build->sources, block, plan.top, error) &&
           add_c(it->build->sources, block, plan.variant, error) && job_choose_model(it, error);
}
