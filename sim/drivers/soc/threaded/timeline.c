#include "timeline.h"

#include <errno.h>
#include <jansson.h>
#include <stdio.h>

struct timeline {
    const char *path;
    FILE *file;
    GHashTable *names; // as JSON, by address
};

struct timeline *timeline_open(const char *path, unsigned nodes)
{
    struct timeline *timeline = g_new(struct timeline, 1);

    *timeline =
        (struct timeline){path, fopen(path, "w"), g_hash_table_new_full(NULL, NULL, NULL, free)};
    if (!timeline->file)
        gs_abandon("--timeline %s: %s", path, g_strerror(errno));
    fputs("{\"traceEvents\":[\n{\"ph\":\"M\",\"pid\":1,\"name\":\"process_name\","
          "\"args\":{\"name\":\"mesh\"}}",
          timeline->file);
    for (unsigned i = 0; i < nodes; i++)
        fprintf(timeline->file,
                ",\n{\"ph\":\"M\",\"pid\":1,\"tid\":%u,\"name\":\"thread_name\","
                "\"args\":{\"name\":\"node %u\"}}",
                i + 1, i);
    return timeline;
}

static const char *quoted_name(struct timeline *timeline, const struct node *node, uint32_t fiber)
{
    char *quoted = g_hash_table_lookup(timeline->names, GUINT_TO_POINTER(fiber));

    if (!quoted) {
        g_autofree char *name = g_utf8_make_valid(node_function(node, fiber), -1);
        json_auto_t *text = json_string(name);

        quoted = json_dumps(text, JSON_ENCODE_ANY);
        g_hash_table_insert(timeline->names, GUINT_TO_POINTER(fiber), quoted);
    }
    return quoted;
}

// Streamed, since a run may have millions. Thread 0 would be taken for the idle one.
void timeline_add(struct timeline *timeline, const struct node *node, uint32_t fiber,
                  uint64_t start, uint64_t end)
{
    fprintf(timeline->file,
            ",\n{\"ph\":\"X\",\"pid\":1,\"tid\":%u,\"name\":%s,\"ts\":%" G_GUINT64_FORMAT
            ",\"dur\":%" G_GUINT64_FORMAT "}",
            node->hart.id + 1, quoted_name(timeline, node, fiber), start, end - start);
}

void timeline_close(struct timeline *timeline)
{
    fputs("\n]}\n", timeline->file);
    if (ferror(timeline->file) || fclose(timeline->file) != 0)
        gs_abandon("--timeline %s: %s", timeline->path, g_strerror(errno));
    g_hash_table_unref(timeline->names);
    g_free(timeline);
}
