// A picture as a matrix. A colour one has its red rows, then its green, then its blue.

#ifndef GOLDSTEP_FORMATS_IMAGE_H
#define GOLDSTEP_FORMATS_IMAGE_H

#include <goldstep/formats/matrix.h>

struct gs_pixels {
    bool is_colour;
    unsigned depth; // the bits of a PNG's levels, 8 or 16; 0 for any other matrix
};

static inline size_t gs_pixels_planes(struct gs_pixels pixels)
{
    return pixels.is_colour ? 3 : 1;
}

// As gs_matrix_read_within(), but also takes a PNG in colour, or an npy array of height x width
// x 3.
struct gs_matrix *gs_image_read(const char *path, size_t limit, GError **error);

struct gs_pixels gs_image_pixels(const struct gs_matrix *matrix);

// Has gs_matrix_save() write the matrix in colour, or a PNG of it with at least that depth.
void gs_image_set_pixels(struct gs_matrix *matrix, struct gs_pixels pixels);

// As gs_matrix_can_save(). Only PNG and npy files hold colour.
bool gs_image_can_save(const char *path, struct gs_pixels pixels, GError **error);

// Whether the name is that of a PNG file.
bool gs_image_is_png(const char *path);

#endif
