// Where faults can be planted. A site is a value in the source, such as an operand or a condition.
// A fault changes one bit of it wherever that line is built, as a slip in the source would: in each
// instance, each turn of a loop and each model.

#ifndef SYNTH_SITES_H
#define SYNTH_SITES_H

#include "builder/json.h"
#include "synth/workspace.h"

// One bit of a cell's port, by Yosys's names.
struct pin {
    const workspace *space;
    const char *module, *cell, *port;
    unsigned bit;
    unsigned position; // in the site's value
    bool is_constant;
};

struct source_file {
    char *path;  // from the working folder, if it is in there
    GStrv lines; // as written
    size_t count;
};

struct site {
    const struct source_file *file;
    unsigned line;
    char *subject; // "the left side of `a + b`"
    unsigned width;
    GArray *pins;
};

typedef struct sites {
    GPtrArray *all;
    GHashTable *by_name, *files;
    GStringChunk *names;
} sites;

sites *sites_new(void);
void sites_free(sites *it);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(sites, sites_free)

// A stretch of a line or of several, as Yosys gives it.
struct excerpt {
    const struct source_file *file;
    unsigned line;
    char *text;
};

// The innermost stretch that a `src` attribute names. False if it names none in the user's files.
// The caller must g_free() the text.
bool sites_excerpt(sites *it, const workspace *space, const char *src, struct excerpt *found);

// Adds the pin to the site of that line and subject, which is made if need be. Takes `subject`.
void sites_add_pin(sites *it, const struct excerpt *place, char *subject, struct pin pin);

// The site's line, with single spaces. The caller must g_free() the strings that these return.
char *site_text(const struct site *it);

// What identifies a line: its code without blanks or a comment.
char *line_essence(const char *line);

// survey.c: adds the sites of every module in a JSON file of Yosys's.
bool sites_survey(sites *it, const workspace *space, const char *path, GError **error);

#endif
