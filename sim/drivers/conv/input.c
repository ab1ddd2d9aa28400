#include "input.h"

#include "drivers/systolic/options.h"

struct gs_pixels conv_input_pixels(const filter_input *input)
{
    return input->signal ? gs_image_pixels(input->signal) : (struct gs_pixels){0};
}

static bool check_sizes(const filter_input *input, GError **error)
{
    size_t planes = gs_pixels_planes(conv_input_pixels(input));
    size_t rows = gs_matrix_rows(input->weights), columns = gs_matrix_columns(input->weights);
    size_t height = gs_matrix_rows(input->signal) / planes;
    size_t width = gs_matrix_columns(input->signal);

    if (rows > height || columns > width)
        return gs_error(error,
                        "%s is %zu x %zu and %s is %zu x %zu: the kernel must fit in the image",
                        input->weights_path, rows, columns, input->signal_path, height, width);
    return work_is_within_limit((double)(rows * columns * planes * height * width), "products",
                                error);
}

bool conv_input_read(filter_input *input, const struct gs_options *options, GError **error)
{
    input->weights_path = gs_options_get(options, "kernel");
    input->signal_path = gs_options_get(options, "image");
    if (!options_go_together(options, "kernel", "image", error))
        return false;
    if (!input->signal_path)
        return true;

    input->weights = gs_matrix_read_within(input->weights_path, FILTER_MAX_WEIGHTS, error);
    if (input->weights)
        input->signal = gs_image_read(input->signal_path, FILTER_MAX_SIGNAL, error);
    return input->signal && check_sizes(input, error);
}
