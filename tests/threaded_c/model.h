// Translates Threaded-C, and builds it for the host's model or for the mesh.

#ifndef THREADED_C_MODEL_H
#define THREADED_C_MODEL_H

#include "support/command.h"

#define PROGRAMS "tests/threaded_c/programs"

// Writes the scratch file out.c.
static inline struct outcome translate(const char *path, const char *flags)
{
    return shell("build/share/goldstep/libexec/threaded-c %s -o %s %s", path, scratch_path("out.c"),
                 flags);
}

static inline void assert_quiet(struct outcome outcome)
{
    cr_assert(outcome.status == 0 && !*outcome.messages, "%s", outcome.messages);
}

// Compiles out.c.
static inline struct outcome compile_for_mesh(void)
{
    return shell("${RISCV_CC:-riscv64-unknown-elf-gcc} -march=rv32im -misa-spec=2.2 -mabi=ilp32 "
                 "--specs=picolibc.specs -O2 -g -Wall -Wextra -I sw/runtime -c %s -o %s",
                 scratch_path("out.c"), scratch_path("out.o"));
}

// Returns the path of the model, which the next call replaces.
static inline const char *build_model(const char *path, const char *flags)
{
    const char *machine = scratch_path("machine.o"), *model = scratch_path("model");

    if (!g_file_test(machine, G_FILE_TEST_EXISTS))
        assert_quiet(shell("cc -r -I sw/threaded-c/host sw/threaded-c/host/*.c -o %s", machine));
    assert_quiet(translate(path, flags));
    assert_quiet(shell("cc -Wall -I sw/threaded-c/host %s %s -lm -o %s", scratch_path("out.c"),
                       machine, model));
    return model;
}

// What a program's comments say after "// LABEL: ", each between `before` and `after`.
static inline const char *stated(const char *path, const char *label, const char *before,
                                 const char *after)
{
    g_auto(GStrv) lines = g_strsplit(contents_of(path), "\n", -1);
    const char *prefix = formatted("// %s: ", label), *text = "";

    for (char **line = lines; *line; line++) {
        if (g_str_has_prefix(*line, prefix))
            text = formatted("%s%s%s%s", text, before, *line + strlen(prefix), after);
    }
    cr_assert(*text, "%s does not say what it %s", path, label);
    return text;
}

static inline void assert_names_fault(const char *path, const char *message)
{
    g_auto(GStrv) phrases = g_strsplit(stated(path, "Fault", "", "\n"), "\n", -1);

    for (char **phrase = phrases; *phrase; phrase++)
        assert_contains(message, *phrase);
}

// Calls `check` with the path of each program whose name starts so.
static inline void for_programs(const char *prefix, void (*check)(const char *path))
{
    g_auto(GStrv) paths = g_strsplit(shell("ls " PROGRAMS "/%s_*.tc", prefix).output, "\n", -1);

    cr_assert_gt(g_strv_length(paths), 1);
    for (char **path = paths; **path; path++)
        check(*path);
}

#endif
