#include "crossing.h"

void crossing_beat(const crossing_in *in)
{
    crossing_emit(&(crossing_out){.rd_data = in->wr_data});
}
