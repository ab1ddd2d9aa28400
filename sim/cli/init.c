// goldstep init: a golden, a driver and a Makefile to start from.

#include "builder/template.h"
#include "cli/cli.h"
#include "cli/starter.h"

#include <errno.h>
#include <stdio.h>

enum { GOLDEN, DRIVER, MAKEFILE, FILES };

static const struct usage usage = {
    "init FILE... [OPTION]...",
    "Writes a starter golden, driver and Makefile for this design into the working directory.\n"
    "The check fails until the golden is filled in. Nothing is overwritten.",
    "init ../rtl/fifo.sv -G Width=32",
    (const struct gs_option *const[]){design_options, parameter_options, NULL},
};

// As the value of a make variable that a recipe hands to the shell.
static char *make_value(char *const *words, guint count)
{
    g_autoptr(GString) text = g_string_new(NULL);
    g_autoptr(GRegex) comment = g_regex_new("(\\\\*)#", G_REGEX_RAW, 0, NULL);

    for (guint i = 0; i < count; i++) {
        g_string_append(text, i ? " " : "");
        append_quoted(text, words[i]);
    }
    g_string_replace(text, "$", "$$", 0);
    return g_regex_replace(comment, text->str, -1, 0, "\\1\\1\\\\#", 0, NULL);
}

static char *fill_part(const char *part, const char *name, const starter *plan, GError **error)
{
    g_autofree char *template = g_strdup_printf("starter_%s_%s.in", plan->kind, part);
    g_autofree char *word_bits = g_strdup_printf("%u", plan->word_bits);

    return template_fill(template, error, "NAME", name, "SOURCE", plan->groups[GS_INPUT], "SINK",
                         plan->groups[GS_OUTPUT], "INPUTS", plan->comments[GS_INPUT]->str,
                         "OUTPUTS", plan->comments[GS_OUTPUT]->str, "BUS", plan->bus,
                         "BUS_ARGUMENTS", plan->bus_arguments, "WORD_BITS", word_bits, NULL);
}

// `typed` is the command line: goldstep, init, and the words that give the design.
static char *fill_makefile(const GPtrArray *typed, const char *name, const starter *plan,
                           GError **error)
{
    char *const *words = (char *const *)typed->pdata;

    for (guint i = 0; i < typed->len; i++) {
        if (strchr(words[i], '\n')) {
            (void)gs_error(error, "'%s' has a line break, which a Makefile cannot hold", words[i]);
            return NULL;
        }
    }

    g_autofree char *command = make_value(words, 1);
    g_autofree char *files = make_value(words + 2, typed->len - 2);
    g_autofree char *rules = fill_part("rules", name, plan, error);
    return rules ? template_fill("starter_Makefile.in", error, "NAME", name, "GOLDSTEP", command,
                                 "DESIGN", files, "RULES", rules, NULL)
                 : NULL;
}

static bool require_absent(const char *path, GError **error)
{
    return (!g_file_test(path, G_FILE_TEST_EXISTS) && !g_file_test(path, G_FILE_TEST_IS_SYMLINK)) ||
           gs_error(error, "%s is already here, so nothing was written; run init in a new folder",
                    path);
}

// Leaves no file if it fails.
static bool create(const char *path, const char *text, GError **error)
{
    FILE *file = fopen(path, "wx");
    bool ok = file && fputs(text, file) >= 0;

    if (file && fclose(file) == 0 && ok)
        return true;
    (void)gs_error(error, "%s: %s", path, g_strerror(errno));
    if (file)
        remove(path);
    return false;
}

// All of them, or none.
static bool create_all(const char *const *paths, char *const *texts, GError **error)
{
    // make would read these in place of ours.
    bool ok = require_absent("makefile", error) && require_absent("GNUmakefile", error);
    int made = 0;

    for (int i = 0; ok && i < FILES; i++)
        ok = require_absent(paths[i], error);
    while (ok && made < FILES && (ok = create(paths[made], texts[made], error)))
        made++;
    while (!ok && made > 0)
        remove(paths[--made]);
    return ok;
}

static bool write_starter(const design *model, const GPtrArray *typed, GError **error)
{
    g_autoptr(starter) plan = starter_choose(model);
    g_autofree char *golden = g_strconcat(model->name, "_golden.c", NULL);
    g_autofree char *driver = g_strconcat(model->name, "_driver.c", NULL);
    const char *paths[] = {[GOLDEN] = golden, [DRIVER] = driver, [MAKEFILE] = "Makefile"};
    g_auto(GStrv) texts = g_new0(char *, FILES + 1);

    if (!(texts[GOLDEN] = fill_part("golden.c", model->name, plan, error)) ||
        !(texts[DRIVER] = fill_part("driver.c", model->name, plan, error)) ||
        !(texts[MAKEFILE] = fill_makefile(typed, model->name, plan, error)) ||
        !create_all(paths, texts, error))
        return false;
    printf("Wrote %s, %s and Makefile.\nThey check %s %s.\nFill in %s, then run make.\n", golden,
           driver, model->top, plan->summary, golden);
    return true;
}

int command_init(int argc, char **argv)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(arguments) given = arguments_parse(argc, argv, 2, &usage, &error);
    g_autoptr(build) it = build_new();

    if (given && gs_options_nth(given->options, "model", 1))
        (void)gs_error(&error, "a starter checks one model; give --model once");
    if (!given || error || !build_take_arguments(it, given, &error) ||
        !build_read_designs(it, &error) ||
        !write_starter(it->designs->pdata[0], given->replay, &error))
        return print_error(error, false);
    return EXIT_PASSED;
}
