#include "stream_fifo.h"

void stream_fifo_beat(const stream_fifo_in *in)
{
    stream_fifo_emit(&(stream_fifo_out){.out_data_o = in->in_data_i});
}
