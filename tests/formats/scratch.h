// Files for the tests of the readers, in a folder that scratch_remove() deletes.

#ifndef TESTS_FORMATS_SCRATCH_H
#define TESTS_FORMATS_SCRATCH_H

#include <criterion/criterion.h>
#include <ftw.h>
#include <glib.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>
#include <zlib.h>

// Criterion gives each test its own process, so each has its own working folder.
static char *scratch_folder;

static inline void scratch_enter(void)
{
    scratch_folder = g_dir_make_tmp("goldstep-formats-XXXXXX", NULL);
    cr_assert(scratch_folder && chdir(scratch_folder) == 0);
}

static inline int scratch_remove_entry(const char *path, const struct stat *status, int type,
                                       struct FTW *walk)
{
    (void)status, (void)type, (void)walk;
    return remove(path);
}

static inline void scratch_remove(void)
{
    nftw(scratch_folder, scratch_remove_entry, 4, FTW_DEPTH | FTW_PHYS);
    g_free(scratch_folder);
}

// Gzips the bytes if the name ends in .gz. Returns name.
static inline const char *scratch_bytes(const char *name, const void *bytes, size_t size)
{
    gzFile file = gzopen(name, g_str_has_suffix(name, ".gz") ? "wb1" : "wbT");
    cr_assert(gzfwrite(bytes, 1, size, file) == size && gzclose(file) == Z_OK);
    return name;
}

static inline const char *scratch_text(const char *name, const char *text)
{
    return scratch_bytes(name, text, strlen(text));
}

#endif
