#ifndef FORMATS_CHANGED_H
#define FORMATS_CHANGED_H

#include <stdint.h>
#include <sys/stat.h>

// When the file last changed, by a clock that no program can set back; or 0 if there is none.
static inline int64_t file_changed_ns(const char *path)
{
    struct stat status;

    return stat(path, &status) == 0 ? status.st_ctim.tv_sec * 1000000000 + status.st_ctim.tv_nsec
                                    : 0;
}

#endif
