#include "drivers/stock/rows.h"

#include <unistd.h>

struct rows rows_given(struct gs_sim *sim)
{
    const char *path = gs_options_get(gs_request(), "stimulus");
    g_autofree char *bytes = NULL;
    GError *error = NULL;
    size_t size;

    if (!path)
        return (struct rows){0};
    g_file_get_contents(path, &bytes, &size, &error);
    gs_abandon_on(error);

    const struct gs_stimulus_file *file = memcpy(gs_sim_allocate(sim, size), bytes, size);
    return (struct rows){file, (const char *)(file->fields + file->field_count),
                         (const char *)file + size};
}

bool rows_next(struct rows *rows, struct gs_sim *sim, void *in)
{
    bool has_row = rows->next < rows->end;

    memset(in, 0, rows->file->row_size);
    if (has_row) {
        memcpy(in, rows->next, rows->file->row_size);
        rows->next += rows->file->row_size;
    }
    gs_sim_tidy_inputs(sim, in);
    return has_row;
}

bool rows_are_wanted(struct gs_sim *sim)
{
    gs_history_keep(sim, gs_request_count("keep-history", 0));
    return gs_options_get(gs_request(), "stimulus-folder");
}

GByteArray *rows_begin(struct gs_sim *sim, const struct gs_signal *fields, size_t count,
                       struct gs_stream_timing timing)
{
    struct gs_stimulus_file header = {gs_sim_model(sim)->in_size, count, timing};
    GByteArray *file = g_byte_array_append(g_byte_array_new(), (guint8 *)&header, sizeof header);

    for (size_t i = 0; i < count; i++) {
        struct gs_stimulus_field field = {fields[i].bit, fields[i].width};
        g_byte_array_append(file, (guint8 *)&field, sizeof field);
    }
    return file;
}

// A file that cannot be written only means that the failure is not shrunk.
void rows_save(GByteArray *file)
{
    const char *folder = gs_options_get(gs_request(), "stimulus-folder");
    g_autofree char *path = g_strdup_printf("%s/%d.stimulus", folder, (int)getpid());

    g_mkdir_with_parents(folder, 0777);
    g_file_set_contents(path, (const char *)file->data, file->len, NULL);
    g_byte_array_unref(file);
}
