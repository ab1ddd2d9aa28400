#include "input.h"

#include "drivers/systolic/options.h"

static bool read_list(struct gs_matrix **list, const char *path, size_t limit, GError **error)
{
    *list = gs_matrix_read_within(path, limit, error);
    return *list && gs_matrix_reshape(*list, 1, error);
}

bool fir_input_read(filter_input *input, const struct gs_options *options, GError **error)
{
    input->weights_path = gs_options_get(options, "taps");
    input->signal_path = gs_options_get(options, "signal");
    if (!options_go_together(options, "taps", "signal", error))
        return false;
    if (!input->signal_path)
        return true;
    return read_list(&input->weights, input->weights_path, FILTER_MAX_WEIGHTS, error) &&
           read_list(&input->signal, input->signal_path, FILTER_MAX_SIGNAL, error) &&
           work_is_within_limit(
               (double)(gs_matrix_rows(input->weights) * gs_matrix_rows(input->signal)), "products",
               error);
}
