#include "support/block_fault.h"

struct outcome sim_with_fault(const char *path, const char *from, const char *to,
                              const char *arguments)
{
    const char *command = scratch_path("copy/bin/goldstep");
    const char *data = scratch_path("copy/share/goldstep");

    // The tools find the data folder from where they lie, as the command does.
    struct outcome outcome =
        shell("cp build/bin/goldstep %s && cp -RL build/share/goldstep %s && cp %s %s/%s && "
              "(cd %s && mv libexec ../.. && ln -s ../../libexec) && "
              "%s sim %s --json --out %s",
              command, data, scratch_mutant(path, from, to), data, path, data, command, arguments,
              scratch_path("out"));

    outcome.report = json_loads(outcome.output, 0, NULL);
    cr_assert_not_null(outcome.report, "%s", outcome.messages);
    if (field(outcome, "failure.wave"))
        assert_has_wave(outcome);
    return outcome;
}
