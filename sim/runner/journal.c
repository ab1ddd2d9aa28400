#include "runner/journal.h"

#include "builder/cache.h"
#include "builder/files.h"
#include "formats/changed.h"
#include "runner/launch.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <sys/file.h>
#include <unistd.h>

#define BEGINS "# seed "
#define ENDS "# wait status "

enum { HASH_DIGITS = 16 };

// The program's path names its contents.
static char *name_of(const job *it)
{
    static const char *const of_no_effect[] = {"j", "junit", "sbatch", NULL};
    struct gs_options *request = gs_options_without(it->request, of_no_effect);
    g_autofree char *text = gs_options_format(request);
    g_autoptr(GPtrArray) facts = words_new();

    gs_options_free(request);
    words_add_split(facts, text, NULL);
    for (guint i = facts->len; i-- > 0;) {
        const char *value = strchr(facts->pdata[i], '=') + 1;

        if (g_file_test(value, G_FILE_TEST_IS_REGULAR) &&
            !g_str_has_prefix(facts->pdata[i], "save=") &&
            !g_str_has_prefix(facts->pdata[i], "plot="))
            words_addf(facts, "%" G_GINT64_FORMAT, file_changed_ns(value));
    }
    words_add(facts, it->program, NULL);
    g_ptr_array_add(facts, g_get_current_dir());

    g_autofree char *hash = cache_hash(facts);
    return g_strdup_printf("goldstep-%.*s", HASH_DIGITS, hash);
}

journal *journal_open(const job *it, GError **error)
{
    g_autoptr(journal) opened = g_new(journal, 1);
    g_autofree char *name = name_of(it);
    // A cluster's nodes must be able to write there.
    g_autofree char *parent =
        it->uses_slurm ? g_canonicalize_filename(it->out, NULL) : cache_path("regression");
    g_autofree char *path = g_build_filename(parent, name, "local.seeds", NULL);

    *opened = (journal){g_path_get_dirname(path), g_steal_pointer(&name), -1,
                        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)};
    if (!folder_make(opened->folder, error))
        return NULL;
    opened->own_file = open(path, O_WRONLY | O_APPEND | O_CREAT | O_CLOEXEC, 0666);
    if (opened->own_file < 0)
        (void)gs_error(error, "%s: %s", path, g_strerror(errno));
    else if (flock(opened->own_file, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK)
        (void)gs_error(error, "the same regression is already running");
    else
        return g_steal_pointer(&opened);
    return NULL;
}

void journal_close(journal *it)
{
    if (!it)
        return;
    close(it->own_file);
    g_hash_table_unref(it->bytes_read);
    g_free(it->folder);
    g_free(it->name);
    g_free(it);
}

void journal_add(const journal *it, int64_t seed, const char *lines, int wait_status)
{
    g_autofree char *run = g_strdup_printf("\n" BEGINS "%" G_GINT64_FORMAT "\n%s\n" ENDS "%d\n",
                                           seed, lines, wait_status);

    // One write, because several seeds run at a time.
    (void)!write(it->own_file, run, strlen(run));
}

void journal_read(journal *it,
                  void (*take)(int64_t seed, const char *lines, int wait_status, void *context),
                  void *context)
{
    g_autoptr(GPtrArray) paths = folder_list(it->folder, ".seeds");
    g_autoptr(GString) lines = g_string_new(NULL);
    g_autofree char *line = NULL;
    size_t capacity = 0;

    for (guint i = 0; i < paths->len; i++) {
        FILE *file = fopen(paths->pdata[i], "re");
        int64_t seed = -1;

        if (!file)
            continue;
        fseek(file, (long)GPOINTER_TO_SIZE(g_hash_table_lookup(it->bytes_read, paths->pdata[i])),
              SEEK_SET);
        while (getline(&line, &capacity, file) > 0 && g_str_has_suffix(line, "\n")) {
            if (g_str_has_prefix(line, BEGINS)) {
                seed = g_ascii_strtoll(line + strlen(BEGINS), NULL, 10);
                g_string_truncate(lines, 0);
            } else if (g_str_has_prefix(line, ENDS) && g_ascii_isdigit(line[strlen(ENDS)])) {
                take(seed, lines->str, (int)g_ascii_strtoll(line + strlen(ENDS), NULL, 10),
                     context);
                g_hash_table_insert(it->bytes_read, g_strdup(paths->pdata[i]),
                                    GSIZE_TO_POINTER(ftell(file)));
            } else if (*line != '\n') {
                g_string_append(lines, line);
            }
        }
        fclose(file);
    }
}
