// The hard part of the built-in input.

#ifndef SIMILARITY_CORNERS_H
#define SIMILARITY_CORNERS_H

#include "host.h"

// Runs small searches full of ties, zeros and overflows, and misuses the registers. Time moves.
void corners_check(struct host *host);

#endif
