// What the subcommands share.

#ifndef CLI_CLI_H
#define CLI_CLI_H

#include "runner/job.h"

#include <goldstep/block.h>

enum { EXIT_PASSED, EXIT_FAILED, EXIT_ERROR };

// Each takes the whole command line, and returns the exit status.
int command_run_check(int argc, char **argv);
int command_init(int argc, char **argv);
int command_sim(int argc, char **argv);
int command_partition(int argc, char **argv);
int command_mutate(int argc, char **argv);
int command_synth(int argc, char **argv);
int command_header(int argc, char **argv);
int command_waves(int argc, char **argv);

// arguments.c

struct usage {
    const char *synopsis; // after "goldstep "
    const char *summary;
    const char *example;
    const struct gs_option *const *tables; // NULL ends it
};

typedef struct arguments {
    struct gs_options *options;
    GPtrArray *operands;
    GPtrArray *replay; // the command line, less the options that choose runs and reports
} arguments;

// Parses from argv[first] on. Exits after --help. Returns NULL with *error set.
arguments *arguments_parse(int argc, char **argv, int first, const struct usage *usage,
                           GError **error);
void arguments_free(arguments *it);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(arguments, arguments_free)

// Even on a command line that cannot be parsed.
bool arguments_want_json(int argc, char **argv);

// job_options.c

extern const struct gs_option design_options[]; // which Verilog, and how to read it
extern const struct gs_option parameter_options[];
extern const struct gs_option run_options[]; // seeds, stalls, waves and reports

// Adds the operands and design_options to the build, with one model unless --model names several.
bool build_take_arguments(build *it, const arguments *given, GError **error);

// Takes run_options, and passes every option on in the request. `given` must outlive the job.
bool job_take_arguments(job *it, const arguments *given, GError **error);

// For a job that has all its sources: under --netlist, puts the gates in place of the RTL.
bool job_choose_model(job *it, GError **error);

// Adds each -G to the list.
void add_parameters(GPtrArray *parameters, const struct gs_options *options);

// Appends the word as a shell must be given it.
void append_quoted(GString *command, const char *word);

// For --junit: the first goes before anything is run. `reports` is an object, by the name of each
// suite.
bool prepare_junit(const arguments *given, GError **error);
bool finish_junit(const arguments *given, const json_t *reports, GError **error);

// The second of those and print_report(), for one report.
int finish_command(json_t *report, const char *name, const arguments *given, bool is_brief);

// A shell command that runs these words as they were run now. The caller must g_free() it.
char *replay_command(const GPtrArray *words);

// run.c

extern const struct gs_option check_options[]; // how a user's design is checked

// Fills in the job from the operands and options of `goldstep run`.
bool run_fill_job(job *it, const arguments *given, GError **error);

// print.c

// Prints the report, as JSON or for reading, and returns the exit status. Takes its reference.
// `is_brief` leaves out clocks and bindings.
int print_report(json_t *report, bool as_json, bool is_brief);

// The same for a command that could not start.
int print_error(const GError *error, bool as_json);

// 1,234,567 and 12.3 M. The caller must g_free() them.
char *grouped_digits(json_int_t number);
char *rounded_rate(double rate);

#endif
