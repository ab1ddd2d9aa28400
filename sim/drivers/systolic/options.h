// Checks of options that several blocks' input readers make.

#ifndef SYSTOLIC_OPTIONS_H
#define SYSTOLIC_OPTIONS_H

#include <goldstep/formats/options.h>

// For the products, or point-steps, of one run: minutes of simulation.
#define SYSTOLIC_MAX_WORK 0x1p35

// Fails if only one of the two is given.
static inline bool options_go_together(const struct gs_options *options, const char *one,
                                       const char *other, GError **error)
{
    bool has_one = gs_options_get(options, one), has_other = gs_options_get(options, other);

    return has_one == has_other ||
           gs_error(error, "--%s needs --%s as well", has_one ? one : other, has_one ? other : one);
}

static inline bool work_is_within_limit(double work, const char *unit, GError **error)
{
    return work <= SYSTOLIC_MAX_WORK ||
           gs_error(error, "this takes %.3g %s, past the limit of %.3g", work, unit,
                    SYSTOLIC_MAX_WORK);
}

#endif
