#include "splitter.h"

void splitter_beat(const splitter_in *in)
{
    splitter_emit(&(splitter_out){.out_data_o = in->in_data_i & 0xff});
    splitter_emit(&(splitter_out){.out_data_o = in->in_data_i >> 8});
}

void splitter_golden(const splitter_in *in, splitter_out *out)
{
    out->late_valid_o = in->in_valid_i;
    splitter_dont_care = (splitter_out){.in_ready_o = 1, .out_valid_o = 1, .out_data_o = 0xff};
}
