// PNG files, by their stored levels: no gamma or colour profile is applied.

#include "byte_reader.h"
#include "store.h"

#include <math.h>
#include <png.h>

// A picture as libpng holds it, and what its callbacks need.
struct raster {
    size_t width, height, channels, sample_bytes;
    uint8_t *bytes;
    uint8_t **rows;

    const char *path;
    GError **error;
    struct byte_reader source;
};

static void give_up(png_structp png, const char *cause)
{
    const struct raster *raster = png_get_error_ptr(png);

    (void)gs_error(raster->error, "%s: the PNG file is unusable: %s.", raster->path, cause);
    png_longjmp(png, 1);
}

// Warnings are about chunks that do not bear on the levels.
static void ignore(png_structp png, const char *warning)
{
    (void)png, (void)warning;
}

static bool allocate(struct raster *raster)
{
    size_t row_bytes = raster->width * raster->channels * raster->sample_bytes;

    raster->bytes = g_try_malloc_n(raster->height, row_bytes);
    if (!raster->bytes)
        return gs_error(raster->error, "%s: the picture does not fit in memory.", raster->path);
    raster->rows = g_new(uint8_t *, raster->height);
    for (size_t y = 0; y < raster->height; y++)
        raster->rows[y] = raster->bytes + y * row_bytes;
    return true;
}

static uint8_t *sample_at(const struct raster *raster, size_t pixel, size_t channel)
{
    return raster->bytes + (pixel * raster->channels + channel) * raster->sample_bytes;
}

static unsigned level_at(const struct raster *raster, size_t pixel, size_t channel)
{
    const uint8_t *sample = sample_at(raster, pixel, channel);

    return raster->sample_bytes == 2 ? png_get_uint_16(sample) : *sample;
}

static void read_bytes(png_structp png, uint8_t *bytes, size_t size)
{
    struct raster *raster = png_get_io_ptr(png);
    size_t got = 0;

    if (!byte_reader_read(&raster->source, bytes, size, &got, raster->error))
        png_longjmp(png, 1);
    if (got < size)
        png_error(png, "it is truncated");
}

static bool decode(png_structp png, png_infop info, struct raster *raster,
                   const struct gs_matrix *matrix)
{
    if (setjmp(png_jmpbuf(png)))
        return false;
    png_set_read_fn(png, raster, read_bytes);
    png_read_info(png, info);
    raster->width = png_get_image_width(png, info);
    raster->height = png_get_image_height(png, info);
    if (!gs_store_admits(matrix, (double)raster->width * (double)raster->height, raster->error))
        return false;

    png_set_expand(png);
    png_set_interlace_handling(png);
    png_read_update_info(png, info);
    raster->channels = png_get_channels(png, info);
    raster->sample_bytes = png_get_bit_depth(png, info) / 8;
    if (!allocate(raster))
        return false;
    png_read_image(png, raster->rows);
    png_read_end(png, NULL);
    return true;
}

// Programs save grey pictures as colour, and opaque ones with alpha, so the pixels decide.
static bool classify(const struct raster *raster, struct gs_pixels *pixels)
{
    bool has_alpha = raster->channels % 2 == 0;

    pixels->depth = 8 * raster->sample_bytes;
    for (size_t at = 0; at < raster->width * raster->height; at++) {
        if (has_alpha && level_at(raster, at, raster->channels - 1) != (1U << pixels->depth) - 1)
            return gs_error(raster->error,
                            "%s: pixel [%zu, %zu] is transparent, so it has no one level. Flatten "
                            "the picture onto a background.",
                            raster->path, at / raster->width, at % raster->width);
        if (raster->channels >= 3)
            pixels->is_colour |= level_at(raster, at, 0) != level_at(raster, at, 1) ||
                                 level_at(raster, at, 0) != level_at(raster, at, 2);
    }
    return true;
}

static bool store_planes(const struct raster *raster, struct gs_matrix *matrix)
{
    size_t planes = gs_pixels_planes(matrix->pixels), count = raster->width * raster->height;

    matrix->file_columns = raster->width;
    if (!gs_store_admits(matrix, (double)(planes * count), raster->error))
        return false;
    for (size_t plane = 0; plane < planes; plane++)
        for (size_t at = 0; at < count; at++)
            if (!gs_store_integer(matrix, level_at(raster, at, plane), raster->error))
                return false;
    return true;
}

bool gs_read_png(struct gs_matrix *matrix, GError **error)
{
    struct raster raster = {.path = matrix->path, .error = error};
    png_structp png = png_create_read_struct(PNG_LIBPNG_VER_STRING, &raster, give_up, ignore);
    png_infop info = png_create_info_struct(png);
    bool ok = byte_reader_open(&raster.source, matrix->path, error) &&
              decode(png, info, &raster, matrix) && classify(&raster, &matrix->pixels) &&
              store_planes(&raster, matrix);

    png_destroy_read_struct(&png, &info, NULL);
    byte_reader_close(&raster.source);
    g_free(raster.bytes);
    g_free(raster.rows);
    return ok;
}

static bool choose_depth(struct raster *raster, const struct gs_matrix *matrix)
{
    raster->sample_bytes = matrix->pixels.depth == 16 ? 2 : 1;
    for (size_t row = 0; row < matrix->rows; row++) {
        for (size_t column = 0; column < matrix->columns; column++) {
            double level = gs_matrix_real(matrix, row, column);

            if (level < 0 || level > UINT16_MAX || level != trunc(level))
                return gs_error(raster->error,
                                "%s: a PNG holds whole numbers from 0 to 65535, and element "
                                "[%zu, %zu] is %.16g.",
                                raster->path, row % raster->height, column, level);
            if (level > UINT8_MAX)
                raster->sample_bytes = 2;
        }
    }
    return true;
}

static void fill(const struct raster *raster, const struct gs_matrix *matrix)
{
    for (size_t row = 0; row < matrix->rows; row++) {
        for (size_t column = 0; column < matrix->columns; column++) {
            size_t pixel = row % raster->height * raster->width + column;
            uint8_t *sample = sample_at(raster, pixel, row / raster->height);
            unsigned level = (unsigned)gs_matrix_real(matrix, row, column);

            if (raster->sample_bytes == 2)
                png_save_uint_16(sample, level);
            else
                *sample = level;
        }
    }
}

static void append_bytes(png_structp png, uint8_t *bytes, size_t size)
{
    g_string_append_len(png_get_io_ptr(png), (const char *)bytes, (gssize)size);
}

static void flush_nothing(png_structp png)
{
    (void)png;
}

static bool encode(png_structp png, png_infop info, const struct raster *raster, GString *bytes)
{
    if (setjmp(png_jmpbuf(png)))
        return false;
    png_set_write_fn(png, bytes, append_bytes, flush_nothing);
    png_set_IHDR(png, info, raster->width, raster->height, 8 * (int)raster->sample_bytes,
                 raster->channels == 3 ? PNG_COLOR_TYPE_RGB : PNG_COLOR_TYPE_GRAY,
                 PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
    png_set_rows(png, info, raster->rows);
    png_write_png(png, info, PNG_TRANSFORM_IDENTITY, NULL);
    return true;
}

bool gs_png_encode(const struct gs_matrix *matrix, const char *path, GString *bytes, GError **error)
{
    struct raster raster = {
        .width = matrix->columns,
        .height = matrix->rows / gs_pixels_planes(matrix->pixels),
        .channels = gs_pixels_planes(matrix->pixels),
        .path = path,
        .error = error,
    };

    if (!choose_depth(&raster, matrix) || !allocate(&raster))
        return false;
    fill(&raster, matrix);

    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, &raster, give_up, ignore);
    png_infop info = png_create_info_struct(png);
    bool ok = encode(png, info, &raster, bytes);

    png_destroy_write_struct(&png, &info);
    g_free(raster.bytes);
    g_free(raster.rows);
    return ok;
}
