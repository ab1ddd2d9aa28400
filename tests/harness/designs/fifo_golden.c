#include "faulty_fifo.h"

void faulty_fifo_beat(const faulty_fifo_in *in)
{
    faulty_fifo_emit(&(faulty_fifo_out){.out_data_o = in->in_data_i});
}
