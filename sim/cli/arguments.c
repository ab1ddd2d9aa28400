// getopt_long, not GOption, because Verilog users write -DNAME, -Idir and -GWidth=8.

#include "cli/cli.h"

#include <getopt.h>
#include <stdio.h>
#include <stdlib.h>

enum { OPERAND = 1, FIRST_LONG = 256, HELP_COLUMN = 26 };

static const struct gs_option help_option = {"help", NULL, "show this"};

static const char *dashes(const struct gs_option *option)
{
    return option->name[1] ? "--" : "-";
}

static GPtrArray *all_options(const struct usage *usage)
{
    GPtrArray *options = g_ptr_array_new();

    for (const struct gs_option *const *table = usage->tables; *table; table++)
        for (const struct gs_option *option = *table; option->name; option++)
            g_ptr_array_add(options, (void *)option);
    g_ptr_array_add(options, (void *)&help_option);
    return options;
}

static _Noreturn void show_help(const struct usage *usage)
{
    printf("Usage: goldstep %s\n\n%s\n", usage->synopsis, usage->summary);
    for (const struct gs_option *const *table = usage->tables; *table; table++) {
        putchar('\n');
        for (const struct gs_option *option = *table; option->name; option++) {
            int used = printf("  %s%s %s", dashes(option), option->name,
                              option->value ? option->value : "");
            printf("%*s %s\n", MAX(HELP_COLUMN - used, 0), "", option->help);
        }
    }
    printf("\nExample:\n  goldstep %s\n", usage->example);
    exit(EXIT_PASSED);
}

static void take_option(arguments *it, const struct gs_option *option, const char *value)
{
    static const char *const not_replayed[] = {"seed",     "seeds",         "j",     "test",
                                               "json",     "junit",         "slurm", "sbatch",
                                               "coverage", "line-coverage", NULL};

    gs_options_add(it->options, option->name, "%s", value ? value : "");
    if (!g_strv_contains(not_replayed, option->name)) {
        words_addf(it->replay, "%s%s", dashes(option), option->name);
        words_add(it->replay, value, NULL);
    }
}

static const struct gs_option *option_for(const GPtrArray *options, int code)
{
    for (guint i = 0; i < options->len; i++) {
        const struct gs_option *option = options->pdata[i];

        if (code == (option->name[1] ? FIRST_LONG + (int)i : option->name[0]))
            return option;
    }
    return NULL;
}

arguments *arguments_parse(int argc, char **argv, int first, const struct usage *usage,
                           GError **error)
{
    g_autoptr(arguments) it = g_new(arguments, 1);
    g_autoptr(GPtrArray) options = all_options(usage);
    g_autoptr(GString) letters = g_string_new("-:h"); // operands in order; no messages of its own
    g_autoptr(GArray) names = g_array_new(TRUE, TRUE, sizeof(struct option));

    *it = (arguments){gs_options_new(), words_new(), words_new()};
    for (int i = 0; i < first; i++)
        words_add(it->replay, argv[i], NULL);
    for (guint i = 0; i < options->len; i++) {
        const struct gs_option *option = options->pdata[i];
        int code = option->name[1] ? FIRST_LONG + (int)i : option->name[0];
        struct option name = {option->name, option->value != NULL, NULL, code};

        // A letter takes one dash or two: -k, but --a.
        g_array_append_val(names, name);
        if (!option->name[1])
            g_string_append_printf(letters, "%s%s", option->name, option->value ? ":" : "");
    }

    argc -= first - 1;
    argv += first - 1;
    optind = 0;
    for (int code;
         (code = getopt_long(argc, argv, letters->str, (void *)names->data, NULL)) != -1;) {
        const struct gs_option *option = option_for(options, code);

        if (code == 'h' || option == &help_option)
            show_help(usage);
        if (option) {
            take_option(it, option, optarg);
        } else if (code == OPERAND) {
            words_add(it->operands, optarg, NULL);
            words_add(it->replay, optarg, NULL);
        } else {
            g_autofree char *word = optopt > 0 && optopt < FIRST_LONG
                                        ? g_strdup_printf("-%c", optopt)
                                        : g_strdup(argv[optind - 1]);
            (void)gs_error(
                error, code == ':' ? "%s needs a value" : "%s is not an option here; see --help",
                word);
            return NULL;
        }
    }
    for (; optind < argc; optind++) { // after "--"
        words_add(it->operands, argv[optind], NULL);
        words_addf(it->replay, "%s%s", *argv[optind] == '-' ? "./" : "", argv[optind]);
    }
    return g_steal_pointer(&it);
}

void arguments_free(arguments *it)
{
    gs_options_free(it->options);
    g_ptr_array_unref(it->operands);
    g_ptr_array_unref(it->replay);
    g_free(it);
}

bool arguments_want_json(int argc, char **argv)
{
    return argc > 0 && g_strv_contains((const char *const *)argv, "--json");
}
