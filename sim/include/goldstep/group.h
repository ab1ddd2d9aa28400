// The ports that share a prefix, as a bus binds them.
//
// A spec is PREFIX, then optionally [LANE], +PORT for each member that lacks the prefix, and
// @CLOCK. Letter case, and marks of direction such as _i and o_, do not matter in a prefix. With a
// lane, each port is an array or as many equal slices as the key port has bits. Without @CLOCK, the
// clock is the one named like the prefix, or else the first.
//
// An empty prefix takes every port or, with +PORT, just those named and the valid and ready.

#ifndef GOLDSTEP_GROUP_H
#define GOLDSTEP_GROUP_H

#include <goldstep/signal.h>

struct gs_group;

// A role is what follows the prefix, with its spellings separated by bars: "valid|tvalid".
// Abandons the run, listing the prefixes that would do, unless a port has the key role.
// The sim owns the group.
struct gs_group *gs_group_open(struct gs_sim *sim, const char *spec, const char *key_role,
                               enum gs_direction key_direction);

// Returns a signal of width 0 if no port has the role.
struct gs_signal gs_group_find(const struct gs_group *group, const char *role,
                               enum gs_direction direction);

// Abandons the run if no port has the role.
struct gs_signal gs_group_require(const struct gs_group *group, const char *role,
                                  enum gs_direction direction);

// Every signal of that direction that has none of the excluded roles. The sim owns the array.
const struct gs_signal *gs_group_rest(const struct gs_group *group, const char *excluded_roles,
                                      enum gs_direction direction, size_t *count);

// The index of its clock in the model.
unsigned gs_group_clock(const struct gs_group *group);

#endif
