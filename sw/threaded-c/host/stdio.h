// The host's, with formats that suit a 32-bit EARTH_LONG.

#pragma GCC system_header
#include_next <stdio.h>

#if defined EARTH_LONG && !defined HOST_STDIO_H
#define HOST_STDIO_H

#define printf(format, ...) printf(earth_format(format), ##__VA_ARGS__)
#define fprintf(file, format, ...) fprintf(file, earth_format(format), ##__VA_ARGS__)
#define sprintf(text, format, ...) sprintf(text, earth_format(format), ##__VA_ARGS__)
#define snprintf(text, size, format, ...) snprintf(text, size, earth_format(format), ##__VA_ARGS__)
#define sscanf(text, format, ...) sscanf(text, earth_format(format), ##__VA_ARGS__)
#define vprintf(format, list) vprintf(earth_format(format), list)
#define vfprintf(file, format, list) vfprintf(file, earth_format(format), list)
#define vsprintf(text, format, list) vsprintf(text, earth_format(format), list)
#define vsnprintf(text, size, format, list) vsnprintf(text, size, earth_format(format), list)

#endif
