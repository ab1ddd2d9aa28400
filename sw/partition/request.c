#include "request.h"

#include "builder/words.h"
#include "signals.h"

#include <goldstep/formats/options.h>

enum { DEFAULT_STEPS = 1000, DEFAULT_KIB = 64, LARGEST_KIB = 1024 };

static bool parse_mesh(const char *text, struct mesh *mesh, GError **error)
{
    if (!g_regex_match_simple("^[1-8][xX][1-8]\\z", text, G_REGEX_RAW, 0))
        return gs_error(error, "--mesh takes COLUMNSxROWS, from 1x1 to 8x8, not '%s'", text);
    mesh->columns = text[0] - '0';
    mesh->nodes = mesh->columns * (text[2] - '0');
    return true;
}

static bool parse_parameters(const struct gs_options *options, struct mesh *mesh, GError **error)
{
    static const char memory[] = "MemoryKiB=";
    guint64 kib = DEFAULT_KIB;
    const char *setting;

    for (size_t i = 0; (setting = gs_options_nth(options, "G", i)); i++)
        if (!g_str_has_prefix(setting, memory) ||
            !g_ascii_string_to_unsigned(setting + strlen(memory), 10, 1, LARGEST_KIB, &kib, NULL))
            return gs_error(error, "-G takes MemoryKiB=N here, with N from 1 to %d, not '%s'",
                            LARGEST_KIB, setting);
    mesh->memory_kib = kib;
    return true;
}

static void pass_on(GPtrArray *flags, const struct gs_options *options, const char *name)
{
    if (gs_options_get(options, name))
        words_addf(flags, "--%s=%s", name, gs_options_get(options, name));
}

bool request_parse(const char *text, struct request *it, GError **error)
{
    const struct gs_options *options = gs_options_parse(text, error);
    const char *folder;

    if (!options)
        return false;
    *it = (struct request){
        .goldstep = gs_options_get(options, "goldstep"),
        .folders = words_new(),
        .tasks = gs_options_get(options, "tasks"),
        .inputs = gs_options_get(options, "inputs"),
        .save = gs_options_get(options, "save"),
        .emit = gs_options_get(options, "emit"),
        .out = gs_options_get(options, "out") ? gs_options_get(options, "out") : "waves",
        .steps = DEFAULT_STEPS,
        .seed = 1,
        .flags = words_new(),
        .mesh_flags = words_new(),
    };
    words_add(it->folders, gs_options_get(options, "folder"), NULL);
    for (size_t i = 0; (folder = gs_options_nth(options, "I", i)); i++)
        words_add(it->folders, folder, NULL);
    pass_on(it->flags, options, "seed");
    pass_on(it->flags, options, "out");
    pass_on(it->flags, options, "cycles");
    if (gs_options_get(options, "waves"))
        words_add(it->mesh_flags, "--waves", NULL);

    const char *mesh = gs_options_get(options, "mesh");
    if (it->inputs && gs_options_get(options, "steps"))
        return gs_error(error, "--inputs has a row for each step, so --steps has no use beside it");
    return parse_mesh(mesh ? mesh : "2x3", &it->mesh, error) &&
           parse_parameters(options, &it->mesh, error) &&
           gs_options_integer(options, "steps", 1, MOST_STEPS, &it->steps, error) &&
           gs_options_integer(options, "seed", 0, INT64_MAX, &it->seed, error);
}
