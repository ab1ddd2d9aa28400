// goldstep waves: opens the last wave in GTKWave.

#include "builder/command.h"
#include "builder/files.h"
#include "cli/cli.h"

#include <errno.h>
#include <sys/stat.h>
#include <unistd.h>

static const struct usage usage = {
    "waves [DIR]",
    "Opens the newest wave in DIR (default: waves) in GTKWave, on the cycle that failed.",
    "waves",
    (const struct gs_option *const[]){NULL},
};

static char *newest_wave(const char *folder, GError **error)
{
    g_autoptr(GPtrArray) waves = folder_list(folder, ".fst");
    const char *newest = NULL;
    gint64 latest_ns = 0;

    for (guint i = 0; i < waves->len; i++) {
        struct stat status;
        gint64 written_ns = stat(waves->pdata[i], &status) == 0
                                ? status.st_mtim.tv_sec * 1000000000 + status.st_mtim.tv_nsec
                                : -1;

        if (written_ns >= latest_ns) {
            latest_ns = written_ns;
            newest = waves->pdata[i];
        }
    }
    if (!newest)
        (void)gs_error(error, "%s: no wave here; a run leaves one if it fails, or with --waves",
                       folder);
    return newest ? g_canonicalize_filename(newest, NULL) : NULL;
}

int command_waves(int argc, char **argv)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(arguments) given = arguments_parse(argc, argv, 2, &usage, &error);

    if (given && given->operands->len > 1)
        (void)gs_error(&error, "waves takes one folder");
    if (!given || error)
        return print_error(error, false);

    g_autofree char *wave =
        newest_wave(given->operands->len ? given->operands->pdata[0] : "waves", &error);
    g_autofree char *viewer = wave ? command_find("gtkwave", NULL, &error) : NULL;
    if (viewer) {
        g_autofree char *view =
            g_strdup_printf("%.*s.gtkw", (int)(strlen(wave) - strlen(".fst")), wave);

        execl(viewer, viewer, wave, g_file_test(view, G_FILE_TEST_EXISTS) ? view : NULL, NULL);
        (void)gs_error(&error, "%s: %s", viewer, g_strerror(errno));
    }
    return print_error(error, false);
}
