// The bytes of an input file, plain or gzipped.

#ifndef FORMATS_BYTE_READER_H
#define FORMATS_BYTE_READER_H

#include <goldstep/formats/error.h>
#include <zlib.h>

struct byte_reader {
    gzFile file;
    char *path;
};

// The caller must byte_reader_close() it, whether or not this succeeds.
bool byte_reader_open(struct byte_reader *source, const char *path, GError **error);
void byte_reader_close(struct byte_reader *source);

// Reads size bytes, or fewer at the end of the file. A damaged gzip stream is an error.
bool byte_reader_read(struct byte_reader *source, void *bytes, size_t size, size_t *got,
                      GError **error);

#endif
