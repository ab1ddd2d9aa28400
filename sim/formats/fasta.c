#include <goldstep/formats/fasta.h>

#include "cell.h"

#include <goldstep/formats/lines.h>
#include <string.h>

struct reader {
    const char *path, *alphabet;
    GArray *records;
    GString *letters; // of the last record
    size_t total;
    size_t stop_line; // of a '*' that no letter has followed yet, or 0
};

static void clear_sequence(void *record)
{
    struct gs_sequence *sequence = record;

    g_free(sequence->name);
    g_free(sequence->letters);
}

static void end_record(struct reader *reader)
{
    if (!reader->records->len)
        return;

    struct gs_sequence *last =
        &g_array_index(reader->records, struct gs_sequence, reader->records->len - 1);
    last->letters = g_strdup(reader->letters->str);
    last->length = reader->letters->len;
    g_string_truncate(reader->letters, 0);
    reader->stop_line = 0;
}

static bool start_record(struct reader *reader, char *header, size_t line, GError **error)
{
    if (reader->records->len == GS_FASTA_MAX_RECORDS)
        return gs_error(error, "%s:%zu: the file is past the limit of %d sequences.", reader->path,
                        line, GS_FASTA_MAX_RECORDS);
    end_record(reader);
    for (char *c = header; *c; c++)
        *c = g_ascii_iscntrl(*c) ? ' ' : *c;
    header += strspn(header, " ");

    struct gs_sequence sequence = {.name = g_utf8_make_valid(header, strcspn(header, " ")),
                                   .line = line};
    g_array_append_val(reader->records, sequence);
    return true;
}

static bool add_letter(struct reader *reader, char letter, size_t line, GError **error)
{
    if (reader->alphabet && !strchr(reader->alphabet, letter))
        return gs_error(error, "%s:%zu: the matrix has no scores for '%c'; its letters are %s.",
                        reader->path, line, letter, reader->alphabet);
    if (++reader->total > GS_FASTA_MAX_LETTERS)
        return gs_error(error, "%s:%zu: the file is past the limit of %d letters.", reader->path,
                        line, GS_FASTA_MAX_LETTERS);
    g_string_append_c(reader->letters, letter);
    return true;
}

static bool add_letters(struct reader *reader, const char *text, size_t line, GError **error)
{
    for (const char *c = text; *c && *c != ';'; c++) {
        if (g_ascii_isalpha(*c) || *c == '*') {
            if (reader->stop_line && !add_letter(reader, '*', reader->stop_line, error))
                return false;
            reader->stop_line = *c == '*' ? line : 0;
            if (*c != '*' && !add_letter(reader, g_ascii_toupper(*c), line, error))
                return false;
        } else if (!strchr(" \t0123456789-.", *c)) {
            g_autofree char *rest = gs_cell_quote(c);

            return gs_error(error, "%s:%zu: column %td: %s %s", reader->path, line, c - text + 1,
                            rest,
                            *c == '>' ? "is a header, so it must start a line."
                                      : "does not start with a letter of a sequence.");
        }
    }
    return true;
}

static bool take_line(void *context, char *text, size_t line, GError **error)
{
    struct reader *reader = context;
    char *start = text + strspn(text, " \t");

    if (*start == '>')
        return start_record(reader, start + 1, line, error);
    if (!*start || *start == ';' || *start == '#')
        return true;
    if (reader->records->len)
        return add_letters(reader, text, line, error);
    return gs_error(error, "%s:%zu: %s", reader->path, line,
                    *start == '@' ? "this looks like FASTQ. Convert it to FASTA."
                                  : "a sequence needs a line '>name' above it. If this line is a "
                                    "title, start it with ';'.");
}

GArray *gs_fasta_read(const char *path, const char *alphabet, GError **error)
{
    g_autoptr(GArray) records = g_array_new(FALSE, FALSE, sizeof(struct gs_sequence));
    g_autoptr(GString) letters = g_string_new(NULL);
    struct reader reader = {path, alphabet, records, letters, 0, 0};

    g_array_set_clear_func(records, clear_sequence);
    bool ok = gs_lines_read(path, take_line, &reader, error) &&
              (records->len || gs_error(error, "%s: the file holds no sequences.", path));
    end_record(&reader);
    return ok ? g_steal_pointer(&records) : NULL;
}
