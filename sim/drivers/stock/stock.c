#include "drivers/stock/stock.h"

void gs_stock_check(const struct gs_model *model, struct gs_golden *golden)
{
    if (gs_options_get(gs_request(), "vectors"))
        check_vectors(model);
    else if (gs_options_get(gs_request(), "stream"))
        check_stream(model, golden);
    else
        check_cycles(model, golden);
}
