#include <goldstep/formats/lines.h>

#include "byte_reader.h"

#include <string.h>

enum { CHUNK = 1 << 16 };

struct reader {
    struct byte_reader source;
    GString *text; // what has been read and not yet taken
    size_t size;   // of all that has been read
    bool is_drained;
};

static bool read_more(struct reader *reader, GError **error)
{
    size_t kept = reader->text->len, wanted = MAX(kept, CHUNK), got = 0;

    g_string_set_size(reader->text, kept + wanted);
    if (!byte_reader_read(&reader->source, reader->text->str + kept, wanted, &got, error))
        return false;
    g_string_truncate(reader->text, kept + got);
    reader->size += got;
    reader->is_drained = got < wanted;
    if (memchr(reader->text->str + kept, 0, got))
        return gs_error(error, "%s: this is UTF-16 or binary data. Save it as UTF-8 text.",
                        reader->source.path);
    return reader->size <= (size_t)GS_LINES_MAX_FILE_MIB << 20 ||
           gs_error(error, "%s: the text is larger than the limit of %d MiB.", reader->source.path,
                    GS_LINES_MAX_FILE_MIB);
}

bool gs_lines_read(const char *path,
                   bool (*take)(void *context, char *line, size_t number, GError **error),
                   void *context, GError **error)
{
    static const char byte_order_mark[] = "\xEF\xBB\xBF";
    g_autoptr(GString) text = g_string_new(NULL);
    struct reader reader = {.text = text};
    bool ok = byte_reader_open(&reader.source, path, error);

    for (size_t number = 1; ok && !reader.is_drained && (ok = read_more(&reader, error));) {
        char *line = text->str;

        while (ok && *line) {
            char *stop = line + strcspn(line, "\r\n");

            // The byte after the ending must be here too, to tell CR from CRLF.
            if (!reader.is_drained && !(stop[0] && stop[1]))
                break;

            char *next = stop + (*stop != 0) + (stop[0] == '\r' && stop[1] == '\n');
            *stop = 0;
            // Not only on the first line, since files are often joined end to end.
            if (g_str_has_prefix(line, byte_order_mark))
                line += strlen(byte_order_mark);
            ok = take(context, line, number++, error);
            line = next;
        }
        g_string_erase(text, 0, line - text->str);
    }
    byte_reader_close(&reader.source);
    return ok;
}
