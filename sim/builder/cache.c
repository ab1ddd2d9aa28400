#include "builder/cache.h"

#include "builder/files.h"

#include <errno.h>
#include <fcntl.h>
#include <stdint.h>
#include <stdio.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

enum { HASH_DIGITS = 24 };

char *cache_path(const char *relative)
{
    const char *chosen = g_getenv("GOLDSTEP_CACHE");
    g_autofree char *path =
        chosen && *chosen ? g_build_filename(chosen, relative, NULL)
                          : g_build_filename(g_get_user_cache_dir(), "goldstep", relative, NULL);

    return g_canonicalize_filename(path, NULL);
}

char *cache_hash(const GPtrArray *words)
{
    g_autoptr(GChecksum) sum = g_checksum_new(G_CHECKSUM_SHA256);

    for (guint i = 0; i < words->len; i++)
        g_checksum_update(sum, words->pdata[i], (gssize)strlen(words->pdata[i]) + 1);
    return g_strndup(g_checksum_get_string(sum), HASH_DIGITS);
}

static gint64 changed_us(const struct stat *status)
{
    return status->st_ctim.tv_sec * G_USEC_PER_SEC + status->st_ctim.tv_nsec / 1000;
}

char *cache_identity(const char *path)
{
    struct stat status;

    if (stat(path, &status) != 0)
        return g_strdup("absent");
    return g_strdup_printf("%s %jd %jd.%ld", path, (intmax_t)status.st_size,
                           (intmax_t)status.st_mtim.tv_sec, status.st_mtim.tv_nsec);
}

// The system's headers and libraries are many and large, and change only with a package.
static bool is_system_file(const char *path)
{
    return g_str_has_prefix(path, "/usr/include/") || g_str_has_prefix(path, "/usr/lib") ||
           g_str_has_prefix(path, "/lib/") || g_str_has_prefix(path, "/lib64/");
}

static char *fingerprint(const char *path)
{
    g_autofree char *contents = NULL;
    size_t size;

    if (is_system_file(path))
        return cache_identity(path);
    if (!g_file_get_contents(path, &contents, &size, NULL))
        return g_strdup("absent");
    return g_compute_checksum_for_data(G_CHECKSUM_SHA256, (const guchar *)contents, size);
}

static char *folder_for_inputs(const cache_entry *entry)
{
    g_autoptr(GPtrArray) state = words_new();

    for (guint i = 0; i < entry->inputs->len; i++) {
        words_add(state, entry->inputs->pdata[i], NULL);
        g_ptr_array_add(state, fingerprint(entry->inputs->pdata[i]));
    }

    g_autofree char *hash = cache_hash(state);
    return g_strconcat(entry->stem, "-", hash, NULL);
}

// The recipe's latest list of inputs says which files to hash. If one of them has changed so that
// others would be read, the hash differs anyway.
static bool find(cache_entry *entry)
{
    g_autofree char *list = g_strconcat(entry->stem, ".inputs", NULL);
    g_autofree char *paths = NULL;
    size_t size;

    if (!g_file_get_contents(list, &paths, &size, NULL))
        return false;
    for (const char *path = paths; path < paths + size; path += strlen(path) + 1)
        words_add(entry->inputs, path, NULL);

    g_autofree char *folder = folder_for_inputs(entry);
    entry->is_made = g_file_test(folder, G_FILE_TEST_IS_DIR);
    if (entry->is_made)
        entry->folder = g_steal_pointer(&folder);
    else
        g_ptr_array_set_size(entry->inputs, 0);
    return entry->is_made;
}

cache_entry *cache_open(const char *kind, const GPtrArray *recipe, GError **error)
{
    g_autoptr(cache_entry) entry = g_new0(cache_entry, 1);
    g_autofree char *shelf = cache_path(kind);
    g_autofree char *hash = cache_hash(recipe);

    entry->lock = -1;
    entry->inputs = words_new();
    entry->stem = g_build_filename(shelf, hash, NULL);
    if (find(entry))
        return g_steal_pointer(&entry);
    if (!folder_make(shelf, error))
        return NULL;

    // The lock only saves work: two makers of one entry would not harm each other.
    g_autofree char *lock = g_strconcat(entry->stem, ".lock", NULL);
    entry->lock = open(lock, O_WRONLY | O_CREAT | O_CLOEXEC, 0666);
    if (entry->lock >= 0 && flock(entry->lock, LOCK_EX) == 0 && find(entry))
        return g_steal_pointer(&entry);

    entry->folder = folder_make_scratch(shelf, error);
    entry->began_us = g_get_real_time();
    return entry->folder ? g_steal_pointer(&entry) : NULL;
}

void cache_close(cache_entry *entry)
{
    if (!entry->is_made)
        folder_remove(entry->folder);
    if (entry->lock >= 0)
        close(entry->lock);
    g_ptr_array_unref(entry->inputs);
    g_free(entry->folder);
    g_free(entry->stem);
    g_free(entry);
}

void cache_depend(cache_entry *entry, const char *path)
{
    words_add_once(entry->inputs, path);
}

static void depend_in_each(cache_entry *entry, const GPtrArray *folders, const char *name)
{
    for (guint i = 0; i < folders->len; i++) {
        g_autofree char *path = g_build_filename(folders->pdata[i], name, NULL);
        cache_depend(entry, path);
    }
}

void cache_depend_on_search(cache_entry *entry, const GPtrArray *folders)
{
    for (guint i = 0, read = entry->inputs->len; i < read; i++) {
        const char *path = entry->inputs->pdata[i];

        if (!g_path_is_absolute(path) && !strchr(path, '/'))
            depend_in_each(entry, folders, path);
        for (guint j = 0; j < folders->len; j++) {
            size_t length = strlen(folders->pdata[j]);

            if (strncmp(path, folders->pdata[j], length) == 0 && path[length] == '/')
                depend_in_each(entry, folders, path + length + 1);
        }
    }
}

bool cache_commit(cache_entry *entry, GError **error)
{
    g_autofree char *folder = folder_for_inputs(entry);
    g_autofree char *list = g_strconcat(entry->stem, ".inputs", NULL);
    g_autoptr(GString) paths = g_string_new(NULL);
    gint64 now_us = g_get_real_time();

    for (guint i = 0; i < entry->inputs->len; i++) {
        const char *path = entry->inputs->pdata[i];
        struct stat status;

        if (stat(path, &status) == 0 && S_ISREG(status.st_mode) &&
            changed_us(&status) > entry->began_us && changed_us(&status) <= now_us)
            return gs_error(error, "%s changed during the build; run again", path);
        g_string_append_len(paths, path, (gssize)strlen(path) + 1);
    }
    if (rename(entry->folder, folder) != 0) {
        if (errno != ENOTEMPTY && errno != EEXIST)
            return gs_error(error, "%s: cannot write to the cache: %s", folder, g_strerror(errno));
        folder_remove(entry->folder);
    }
    g_free(entry->folder);
    entry->folder = g_steal_pointer(&folder);
    entry->is_made = true;
    return g_file_set_contents_full(
        list, paths->str, (gssize)paths->len,
        G_FILE_SET_CONTENTS_CONSISTENT | G_FILE_SET_CONTENTS_ONLY_EXISTING, 0666, error);
}

char *cache_text(const char *name, const char *contents, GError **error)
{
    g_autoptr(GPtrArray) recipe = words_new();

    words_add(recipe, name, contents, NULL);

    g_autoptr(cache_entry) entry = cache_open("text", recipe, error);
    if (!entry || (!entry->is_made && (!file_write(entry->folder, name, contents, error) ||
                                       !cache_commit(entry, error))))
        return NULL;
    return g_build_filename(entry->folder, name, NULL);
}
