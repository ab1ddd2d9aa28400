// Fibers in the Chrome trace format, with a row for each node and a microsecond for each cycle.
// These abandon the run if the file cannot be written.

#ifndef SOC_TIMELINE_H
#define SOC_TIMELINE_H

#include "drivers/soc/node.h"

struct timeline *timeline_open(const char *path, unsigned nodes);

// `fiber` is the address of its code, and `end` the cycle after its last.
void timeline_add(struct timeline *timeline, const struct node *node, uint32_t fiber,
                  uint64_t start, uint64_t end);

void timeline_close(struct timeline *timeline);

#endif
