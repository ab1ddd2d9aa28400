// A mutant: one bit of a site, changed in one way.

#ifndef SYNTH_MUTANT_H
#define SYNTH_MUTANT_H

#include "synth/sites.h"

#include <stdint.h>

enum change { STUCK_AT_0, STUCK_AT_1, INVERTED, CHANGES };

extern const char *const change_words[CHANGES]; // "stuck at 0"

struct mutant {
    const struct site *site;
    unsigned position;
    enum change change;
    uint32_t id; // depends on the text of its line, and not on the line's number
};

// These return a list of mutants, which the caller must g_array_unref().

// Every mutant of the site.
GArray *mutants_of_site(const struct site *site);

// Up to `count` of the sites' mutants, in the order of the source. No site has a second until each
// has one. An edit to one line leaves the choices on the others as they were, as far as they fit.
GArray *mutants_sample(const GPtrArray *among, unsigned count, uint64_t seed);

// "bit 3 of `a + b` is stuck at 0". The caller must g_free() it.
char *mutant_in_words(const struct mutant *it);

#endif
