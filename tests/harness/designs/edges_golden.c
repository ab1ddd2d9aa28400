#include "edges.h"

void edges_golden(const edges_in *in, edges_out *out)
{
    static edges_out state;
    static unsigned cycle;

    *out = state;
    out->on_falling = in->d;
    if (in->enable)
        state.on_gated = in->d;
    state.on_divided += cycle++ % 2 == 0;
    state.clock_as_data = ~in->d;
}
