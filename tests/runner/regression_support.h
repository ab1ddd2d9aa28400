// A regression whose seeds log that they ran, and can be told to misbehave.

#ifndef RUNNER_REGRESSION_SUPPORT_H
#define RUNNER_REGRESSION_SUPPORT_H

#include "support/command.h"

// The arguments of a run in which each seed adds its number to the scratch file "ran". The first
// time that the seed in the file "victim" runs, it deletes that file and runs the shell command in
// "harm".
static inline const char *logged_regression(void)
{
    const char *golden = scratch_write(
        "golden.c",
        "#include \"lock.h\"\n#include <goldstep/report.h>\n#include <stdlib.h>\n#include "
        "<unistd.h>\n"
        "void lock_beat(const lock_in *in) {\n"
        "    static int beats;\n"
        "    if (!beats++ && !gs_options_get(gs_request(), \"init\"))\n"
        "        (void)!system(g_strdup_printf(\"cd %s; seed=%d runner=%d; echo $seed >>ran; \"\n"
        "            \"grep -qsx $seed victim && rm victim && . ./harm\", getenv(\"SCRATCH\"),\n"
        "            (int)gs_request_count(\"seed\", 0), getppid()));\n"
        "    lock_emit(&(lock_out){.out_data_o = (uint16_t)(in->in_data_i + 1)}); }\n");

    g_setenv("SCRATCH", scratch_path(""), TRUE);
    return formatted("run tests/runner/fixtures/lock.sv --golden %s --stream in:out --cycles 2000",
                     golden);
}

static inline void harm_seed(int seed, const char *command)
{
    scratch_write("victim", formatted("%d\n", seed));
    scratch_write("harm", command);
}

// In order, each before a blank, since the last call.
static inline const char *seeds_that_ran(void)
{
    return shell("cd %s && sort -n ran | tr '\\n' ' ' && rm ran", scratch_path("")).output;
}

#endif
