#include "builder/build.h"

#include "builder/bindings.h"
#include "builder/c_code.h"
#include "builder/files.h"
#include "builder/runtime.h"
#include "builder/variables.h"

static void model_clear(void *model)
{
    struct model_spec *spec = model;

    g_free(spec->name);
    g_free(spec->top);
    g_ptr_array_unref(spec->parameters);
}

build *build_new(void)
{
    build *it = g_new0(build, 1);

    it->sources = sources_new();
    it->models = g_array_new(FALSE, FALSE, sizeof(struct model_spec));
    g_array_set_clear_func(it->models, model_clear);
    it->clocks = words_new();
    it->resets = words_new();
    it->jobs = g_get_num_processors();
    it->designs = g_ptr_array_new_with_free_func((GDestroyNotify)design_free);
    it->plain_code = words_new();
    it->warnings = g_string_new(NULL);
    return it;
}

void build_free(build *it)
{
    sources_free(it->sources);
    g_array_unref(it->models);
    g_ptr_array_unref(it->clocks);
    g_ptr_array_unref(it->resets);
    g_clear_pointer(&it->tools, toolchain_close);
    g_ptr_array_unref(it->designs);
    g_ptr_array_unref(it->plain_code);
    g_string_free(it->warnings, TRUE);
    g_free(it);
}

GPtrArray *build_add_model(build *it, const char *name, const char *top)
{
    struct model_spec spec = {g_strdup(name), g_strdup(top), words_new()};

    g_array_append_val(it->models, spec);
    return spec.parameters;
}

// With several models, a clock or a reset need only be a port of one of them.
static bool require_ports(const build *it, const GPtrArray *settings, const char *option,
                          GError **error)
{
    for (guint i = 0; i < settings->len; i++) {
        const char *setting = settings->pdata[i];
        g_autofree char *name =
            g_strndup(setting + (*setting == '!'), strcspn(setting + (*setting == '!'), "="));
        bool is_found = strcmp(setting, "none") == 0;

        for (guint j = 0; j < it->designs->len; j++)
            is_found |= design_find_port(it->designs->pdata[j], name) >= 0;
        if (!is_found)
            return gs_error(error, "%s %s: %s has no port '%s'", option, setting,
                            ((design *)it->designs->pdata[0])->top, name);
    }
    return true;
}

static bool refuse_inouts(const design *model, GError **error)
{
    for (unsigned i = 0; i < model->ports->len; i++)
        if (design_port(model, i)->is_inout)
            return gs_error(error,
                            "%s: the port '%s' is an inout, which two-state simulation cannot "
                            "drive. Wrap %s in a module that splits it into an input, an output "
                            "and an enable",
                            design_port(model, i)->place, design_port(model, i)->name, model->top);
    return true;
}

bool build_read_designs(build *it, GError **error)
{
    if (it->designs->len)
        return true;
    if (!it->sources->verilog->len)
        return gs_error(error, "no Verilog file is named");
    it->tools = toolchain_open(it->jobs, it->is_portable, error);
    if (!it->tools)
        return false;
    sources_order_packages(it->sources);
    for (guint i = 0; i < it->models->len; i++) {
        const struct model_spec *spec = &g_array_index(it->models, struct model_spec, i);
        design *read =
            design_read(it->tools, it->sources, spec->name, spec->top, spec->parameters, error);

        if (!read)
            return false;
        g_ptr_array_add(it->designs, read);
        for (guint j = 0; j < i; j++)
            if (strcmp(((design *)it->designs->pdata[j])->name, read->name) == 0)
                return gs_error(error, "two models are named %s", read->name);
        if (!it->allows_inouts && !refuse_inouts(read, error))
            return false;
        if (!design_choose_clocks(read, it->clocks, it->resets, error))
            return false;
    }
    return require_ports(it, it->clocks, "--clock", error) &&
           require_ports(it, it->resets, "--reset", error);
}

static bool add_header(GPtrArray *flags, const design *model, GError **error)
{
    g_autofree char *header = bindings_header(model, error);
    g_autofree char *folder = header ? g_path_get_dirname(header) : NULL;

    // For quoted names only, so that a module named `time` does not hide <time.h>.
    words_add(flags, "-iquote", folder, NULL);
    words_addf(flags, "-DGOLDSTEP_STAMP_%s=%u", model->name, bindings_stamp(model));
    return header;
}

// Takes `source`, which is NULL if it could not be generated.
static bool compile_generated(const build *it, char *source, const design *model,
                              struct objects *objects, GError **error)
{
    g_autofree char *path = source;
    g_autoptr(GPtrArray) flags = words_new();

    words_add(flags, "-w", NULL);
    return path && add_header(flags, model, error) &&
           c_code_compile(it->tools, path, flags, objects, error);
}

// A C model of fir.sv tends to have a fir.h of its own, which the compiler finds first.
static void blame_hiding_header(const build *it, const char *source, GError **error)
{
    g_autofree char *folder = g_path_get_dirname(source);

    for (guint i = 0; i < it->designs->len; i++) {
        const design *model = it->designs->pdata[i];
        g_autofree char *header = g_strdup_printf("%s/%s.h", folder, model->name);
        g_autofree char *text = file_read("", header, NULL);

        if (text && !strstr(text, "GOLDSTEP_STAMP")) {
            g_autofree char *plain = (*error)->message;
            (*error)->message = g_strdup_printf(
                "%s\n%s hides the generated header of that name. With --model rtl=%s, that "
                "one is rtl.h, and its names start with rtl_",
                plain, header, model->top);
        }
    }
}

static bool compile_users_c(const build *it, struct objects *objects, GError **error)
{
    const sources *all = it->sources;
    g_autoptr(GPtrArray) flags = words_new();

    for (guint i = 0; i < it->designs->len; i++)
        if (!add_header(flags, it->designs->pdata[i], error))
            return false;
    for (guint i = 0; i < all->folders->len; i++)
        words_add(flags, "-iquote", all->folders->pdata[i], NULL);
    words_addf(flags, "-I%s/vltstd", it->tools->verilator_include); // svdpi.h
    words_add_all(flags, all->cflags);
    for (guint i = 0; i < all->c->len; i++) {
        if (!c_code_compile(it->tools, all->c->pdata[i], flags, objects, error)) {
            blame_hiding_header(it, all->c->pdata[i], error);
            return false;
        }
    }
    return true;
}

static bool compile_main(build *it, struct objects *objects, GError **error)
{
    const design *first = it->designs->pdata[0];
    bool has_main = objects_define(objects, "main");

    it->uses_criterion = objects_use(objects, "criterion_internal_test_main");
    if (it->uses_stock_driver && (has_main || it->uses_criterion))
        return gs_error(error,
                        "the C files hold a driver of their own (a main, or Criterion tests), "
                        "which cannot run together with --vectors, --golden or --stream");
    if (it->uses_stock_driver)
        return compile_generated(it, bindings_main(first, "stock_main.c.in", error), first, objects,
                                 error);
    if (!it->uses_criterion)
        return has_main ||
               gs_error(error, "nothing checks the design: give --vectors FILE, --golden "
                               "FILE.c, or a C driver with a main or Criterion tests");

    g_autofree char *adapter = data_path("sim/templates/criterion_adapter.c");
    g_autofree char *private_headers = data_path("sim");
    g_autoptr(GPtrArray) flags = words_new();
    words_add(flags, "-iquote", private_headers, NULL);
    return c_code_compile(it->tools, adapter, flags, objects, error);
}

static bool watch_files(const build *it, struct objects *objects, GError **error)
{
    g_autofree char *source = data_path("sim/templates/watch_files.c");
    g_autoptr(GPtrArray) flags = words_new();

    words_add(objects->paths, "-Wl,--wrap=fopen", NULL);
    return c_code_compile(it->tools, source, flags, objects, error);
}

static void add_users_libraries(const sources *all, GPtrArray *linked)
{
    for (guint i = 0; i < all->linked->len; i++) {
        // A shared library is found again, when the program starts, by this path or in its folder.
        g_autofree char *path = g_canonicalize_filename(all->linked->pdata[i], NULL);
        g_autofree char *folder = g_path_get_dirname(path);

        words_add(linked, path, "-Xlinker", "-rpath", "-Xlinker", folder, NULL);
    }
    words_add_all(linked, all->ldflags);
}

// Returns the folder of the model's C++.
static char *add_model(const build *it, const design *model, const struct engine_options *options,
                       struct objects *objects, GError **error)
{
    if (!compile_generated(it, bindings_tables(model, error), model, objects, error))
        return NULL;
    return engine_build(it->tools, model, options, objects->paths, it->warnings, error);
}

char *build_program(build *it, enum tracing_kind tracing, GError **error)
{
    g_autoptr(GPtrArray) linked = words_new();
    g_autoptr(GPtrArray) runtime = words_new();
    g_autoptr(GString) symbols = g_string_new(NULL);
    struct objects objects = {linked, symbols, g_string_truncate(it->warnings, 0)};
    enum coverage_kind coverage = tracing ? NO_COVERAGE : it->coverage;

    if (!compile_users_c(it, &objects, error) || !compile_main(it, &objects, error) ||
        !watch_files(it, &objects, error))
        return NULL;
    it->uses_internals = objects_use(&objects, "gs_internal_open");

    g_autoptr(GPtrArray) compile = runtime_build(it->tools, tracing, coverage, runtime, error);
    struct engine_options options = {tracing, it->uses_internals, coverage, compile};
    if (!compile)
        return NULL;
    for (guint i = 0; i < it->designs->len; i++) {
        g_autofree char *code = add_model(it, it->designs->pdata[i], &options, &objects, error);

        if (!code)
            return NULL;
        if (!tracing)
            g_ptr_array_insert(it->plain_code, (int)i, g_steal_pointer(&code));
    }
    words_add_all(linked, runtime);
    add_users_libraries(it->sources, linked);
    if (it->uses_criterion)
        words_add(linked, "-lcriterion", NULL);
    return c_code_link(it->tools, linked, error);
}

char *build_player(build *it, guint index, bool starts_from_snapshot, GError **error)
{
    const design *model = it->designs->pdata[index];
    const char *plain = it->plain_code->pdata[index];
    g_autoptr(GPtrArray) linked = words_new();
    g_autoptr(GPtrArray) runtime = words_new();
    g_autoptr(GString) symbols = g_string_new(NULL);
    struct objects objects = {linked, symbols, it->warnings};

    if (it->uses_internals) {
        (void)gs_error(error, "the driver reaches inside the design");
        return NULL;
    }
    if (!variables_depend_on_ports_alone(plain, error))
        return NULL;

    g_autoptr(GPtrArray) compile = runtime_build(it->tools, true, false, runtime, error);
    struct engine_options options = {.tracing = TRACED_BRIEFLY, .compile = compile};
    g_autofree char *traced = compile ? add_model(it, model, &options, &objects, error) : NULL;
    if (!traced ||
        !compile_generated(it, bindings_main(model, "player_main.c.in", error), model, &objects,
                           error) ||
        (starts_from_snapshot &&
         !variables_build(it->tools, model, compile, plain, traced, linked, error)))
        return NULL;
    words_add_all(linked, runtime);
    return c_code_link(it->tools, linked, error);
}
