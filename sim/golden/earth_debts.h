// What earth.c and earth_checks.c share.

#ifndef GOLDEN_EARTH_DEBTS_H
#define GOLDEN_EARTH_DEBTS_H

#include "golden/earth.h"

struct earth_debt *earth_owe(struct earth *earth, struct earth_debt debt);
void earth_settle(struct earth *earth, struct earth_debt *debt);

// A step, or a message for the slot's node.
struct earth_debt earth_signal(const struct earth *earth, uint32_t sptr);

#endif
