// The files of one node's folder.

#ifndef PARTITION_NODE_CODE_H
#define PARTITION_NODE_CODE_H

#include "layout.h"

// Adds to `files` all but the tape: see folder.h.
bool node_code_write(const struct layout *layout, unsigned node, GTree *files, GError **error);

// From rewrite.c: the model's own files, with the node's step and initialize functions.
void rewrite_model(const struct layout *layout, unsigned node, GTree *files);

// A name for template_fill().
#define NODE_TEMPLATE(name) "sw/partition/templates/" name

#endif
