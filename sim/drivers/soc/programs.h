// The plan's programs, from the operands to ELF files.

#ifndef SOC_PROGRAMS_H
#define SOC_PROGRAMS_H

#include "builder/words.h"

#include <goldstep/formats/options.h>

// One program, made of an operand and of the sources that all share.
struct program {
    const char *name;
    GPtrArray *objects; // NULL for an ELF file
};

typedef struct programs {
    const struct gs_options *options;
    GPtrArray *compiler; // the command's first words, once they are needed
    char *runtime;
    GArray *list;
    GPtrArray *shared;

    // The user's sources, as C, and for each the folder of the file that it came from.
    GPtrArray *sources, *homes;
    GString *symbols;    // of those, as `nm -P` lists them
    bool has_translated; // some were Threaded-C
} programs;

programs programs_new(const struct gs_options *options);
void programs_clear(programs *all);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(programs, programs_clear)

// Compiles an operand, as a program if it defines main() or MAIN, and otherwise for all to share.
bool programs_add(programs *all, const char *path, GError **error);

// For the cache. The caller must g_ptr_array_unref() it.
GPtrArray *programs_recipe_of(const GPtrArray *command);

// -D and -I.
void programs_add_users_flags(const programs *all, GPtrArray *command);

// These return a path, which the caller must g_free(), or NULL with *error set.

char *programs_link(programs *all, const struct program *program, GError **error);

// The C for a file of Threaded-C.
char *programs_translate(const programs *all, const char *source, GError **error);

// The sources, built with the host's model of the EARTH machine.
char *programs_build_for_host(const programs *all, GError **error);

#endif
