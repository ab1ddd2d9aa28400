#include "decimator.h"
#include "model.h"

#include <math.h>

static struct model model;

void decimator_setup(const decimator_in *in)
{
    if (in->tap_write_i)
        model.taps[in->tap_index_i] = in->tap_value_i / 32768.0;
}

void decimator_beat(const decimator_in *in)
{
    double result;

    if (model_push(&model, in->in_sample_i, &result)) {
        result = fmax(INT16_MIN, fmin(result, INT16_MAX));
        decimator_emit(&(decimator_out){.out_sample_o = (int16_t)lround(result)});
    }
}
