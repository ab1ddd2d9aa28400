// The host's, with conversions that have the range of EARTH_LONG.

#pragma GCC system_header
#include_next <stdlib.h>

#ifdef EARTH_LONG
#define strtol earth_strtol
#define strtoul earth_strtoul
#define atol atoi
#endif
