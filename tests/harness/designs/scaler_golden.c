// Both kinds of golden for the scaler. Macros choose their mistakes.

#include "scaler.h"

#include <math.h>

#ifndef ROUND
#define ROUND floor
#endif
#ifndef OFFSET
#define OFFSET 0
#endif

static int gain;

static int16_t scaled(int x)
{
    return (int16_t)(ROUND(x * gain / 16.0) + OFFSET);
}

void scaler_setup(const scaler_in *in)
{
    if (in->gain_we)
        gain = in->gain;
}

void scaler_golden(const scaler_in *in, scaler_out *out)
{
    out->y_valid = in->x_valid;
    out->y_data = scaled(in->x_data);
    scaler_dont_care.y_data = in->x_valid ? 0 : -1;
    scaler_setup(in);
}

void scaler_beat(const scaler_in *in)
{
    scaler_emit(&(scaler_out){.y_data = scaled(in->x_data)});
}

#ifdef MULTIPLES_OF_16
// Writes over the reset too, which the harness must put back.
void scaler_constrain(scaler_in *in)
{
    in->x_data = (int16_t)(in->x_data & ~15);
    in->reset = 1;
}
#endif
