// The way of checking that suits a design, as far as its ports' names tell.

#ifndef CLI_STARTER_H
#define CLI_STARTER_H

#include "builder/design.h"

// No text here holds a character that means something to C, make or the shell.
typedef struct starter {
    const char *kind;     // "cycles", "stream" or "bus", as in the templates' names
    char *summary;        // for the user
    char *groups[2];      // by direction: the specs of the two streams, or of the bus as the input
    GString *comments[2]; // by direction: the ports that the golden deals with, as lines of C
    const char *bus, *bus_arguments;
    unsigned word_bits;
} starter;

starter *starter_choose(const design *model);
void starter_free(starter *it);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(starter, starter_free)

#endif
