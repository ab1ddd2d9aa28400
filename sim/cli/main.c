#include "cli/cli.h"

#include <stdio.h>

static const struct {
    const char *name;
    int (*run)(int argc, char **argv);
    const char *summary;
} commands[] = {
    {"run", command_run_check, "check a design against vectors, a C golden or a C driver"},
    {"init", command_init, "write a starter golden, driver and Makefile for a design"},
    {"sim", command_sim, "run one of Goldstep's own blocks"},
    {"partition", command_partition, "split a control model's C over the mesh, and check it"},
    {"mutate", command_mutate, "plant faults in a design, and list those that its checks miss"},
    {"synth", command_synth, "give a design's area and clock, and find latches and loops"},
    {"header", command_header, "print the C header for a design"},
    {"waves", command_waves, "open the last wave in GTKWave"},
};

static void show_usage(FILE *to)
{
    fputs("Usage: goldstep COMMAND [ARGUMENT]...\n\n", to);
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++)
        fprintf(to, "  %-11s%s\n", commands[i].name, commands[i].summary);
    fputs("\n'goldstep COMMAND --help' gives a command's options.\n", to);
}

static int dispatch(int argc, char **argv)
{
    g_autoptr(GError) error = NULL;

    if (argc < 2) {
        show_usage(stderr);
        return EXIT_ERROR;
    }
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++)
        if (strcmp(argv[1], commands[i].name) == 0)
            return commands[i].run(argc, argv);
    if (strcmp(argv[1], "--version") == 0) {
        puts("goldstep " VERSION);
    } else if (strcmp(argv[1], "--help") == 0 || strcmp(argv[1], "-h") == 0) {
        show_usage(stdout);
    } else {
        (void)gs_error(&error, "'%s' is not a command; see --help", argv[1]);
        return print_error(error, arguments_want_json(argc, argv));
    }
    return EXIT_PASSED;
}

int main(int argc, char **argv)
{
    int status = dispatch(argc, argv);

    // A report that was lost must not look like a pass.
    if (fflush(stdout) != 0 || ferror(stdout)) {
        perror("goldstep: standard output");
        return EXIT_ERROR;
    }
    return status;
}
