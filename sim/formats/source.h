// The bytes of an input file, plain or gzipped.

#ifndef FORMATS_SOURCE_H
#define FORMATS_SOURCE_H

#include <goldstep/formats/error.h>
#include <zlib.h>

struct gs_source {
    gzFile file;
    char *path;
};

// The caller must gs_source_close() it, whether or not this succeeds.
bool gs_source_open(struct gs_source *source, const char *path, GError **error);
void gs_source_close(struct gs_source *source);

// Reads size bytes, or fewer at the end of the file. A damaged gzip stream is an error.
bool gs_source_read(struct gs_source *source, void *bytes, size_t size, size_t *got,
                    GError **error);

#endif
