// goldstep header: the generated header, for reading and for editors.

#include "builder/bindings.h"
#include "cli/cli.h"

#include <stdio.h>

static const struct usage usage = {
    "header FILE... [OPTION]...",
    "Prints the C header that a golden or a driver of this design includes.",
    "header fifo.sv -G Width=32",
    (const struct gs_option *const[]){design_options, parameter_options, NULL},
};

int command_header(int argc, char **argv)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(arguments) given = arguments_parse(argc, argv, 2, &usage, &error);
    g_autoptr(build) it = build_new();

    if (!given || !build_take_arguments(it, given, &error) || !build_read_designs(it, &error))
        return print_error(error, false);
    for (guint i = 0; i < it->designs->len; i++) {
        g_autofree char *path = bindings_header(it->designs->pdata[i], &error);
        g_autofree char *text = NULL;

        if (!path || !g_file_get_contents(path, &text, NULL, &error))
            return print_error(error, false);
        fputs(text, stdout);
    }
    return EXIT_PASSED;
}
