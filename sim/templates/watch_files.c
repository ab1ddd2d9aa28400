// Linked into every check, in front of fopen(), so that a regression knows what its seeds have
// read.

#include <goldstep/report.h>

#include <stdio.h>

// The linker's --wrap gives these names.
FILE *plain_fopen(const char *path, const char *mode) __asm__("__real_fopen");
FILE *watched_fopen(const char *path, const char *mode) __asm__("__wrap_fopen");

FILE *watched_fopen(const char *path, const char *mode)
{
    if (*mode == 'r')
        gs_report_input(path);
    return plain_fopen(path, mode);
}
