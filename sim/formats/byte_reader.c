#include "byte_reader.h"

#include <errno.h>

bool byte_reader_open(struct byte_reader *source, const char *path, GError **error)
{
    source->path = g_strdup(path);
    source->file = gzopen(path, "rbe");
    if (!source->file)
        return gs_error(error, "%s: cannot be read: %s.", path, g_strerror(errno));
    gzbuffer(source->file, 1 << 16);
    return true;
}

void byte_reader_close(struct byte_reader *source)
{
    if (source->file)
        gzclose(source->file);
    g_free(source->path);
}

bool byte_reader_read(struct byte_reader *source, void *bytes, size_t size, size_t *got,
                      GError **error)
{
    *got = gzfread(bytes, 1, size, source->file);
    int cause = errno;
    int status = Z_OK;
    gzerror(source->file, &status);
    if (status == Z_ERRNO)
        return gs_error(error, "%s: cannot be read: %s.", source->path, g_strerror(cause));
    if (status != Z_OK)
        return gs_error(error, "%s: the gzip data is %s.", source->path,
                        status == Z_BUF_ERROR ? "truncated" : "corrupt");
    return true;
}
