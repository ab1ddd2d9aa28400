// From sources to a check program.

#ifndef BUILDER_BUILD_H
#define BUILDER_BUILD_H

#include "builder/engine.h"

struct model_spec {
    char *name, *top; // either may be NULL
    GPtrArray *parameters;
};

typedef struct build {
    // What to build: the caller fills these in.
    sources *sources;
    GArray *models;
    GPtrArray *clocks, *resets; // as --clock and --reset give them
    bool uses_stock_driver;
    enum coverage_kind coverage;
    bool is_portable;   // to any processor of this architecture
    bool allows_inouts; // for a design that will not be simulated
    unsigned jobs;

    // What building found.
    toolchain *tools;
    GPtrArray *designs;    // one for each model
    GPtrArray *plain_code; // for each model, the folder of its untraced C++
    bool uses_criterion, uses_internals;
    GString *warnings; // Verilator's and the compiler's, whether or not the cache had the result
} build;

build *build_new(void);
void build_free(build *it);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(build, build_free)

// Copies its arguments, and returns the model's list of NAME=VALUE for the caller to add to.
GPtrArray *build_add_model(build *it, const char *name, const char *top);

// Fills in `tools` and `designs`, unless it already has.
bool build_read_designs(build *it, GError **error);

// Needs the designs. Returns the program's path, which the caller must g_free(), or NULL with
// *error set.
char *build_program(build *it, enum tracing_kind tracing, GError **error);

// The same for a program that makes a wave from one model's saved history. Needs the untraced
// program. Fails for a design that depends on more than its ports.
char *build_player(build *it, guint index, bool starts_from_snapshot, GError **error);

#endif
