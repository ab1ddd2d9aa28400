// The host's, with the limits of EARTH_LONG and EARTH_CHAR.

#pragma GCC system_header
#include_next <limits.h>

#ifdef EARTH_LONG
#undef LONG_MIN
#undef LONG_MAX
#undef ULONG_MAX
#undef CHAR_MIN
#undef CHAR_MAX
#define LONG_MIN INT_MIN
#define LONG_MAX INT_MAX
#define ULONG_MAX UINT_MAX
#define CHAR_MIN 0
#define CHAR_MAX UCHAR_MAX
#endif
