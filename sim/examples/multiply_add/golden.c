#include "multiply_add.h"

void multiply_add_golden(const multiply_add_in *in, multiply_add_out *out)
{
    out->y_o = in->a_i * in->b_i + in->c_i;
}
