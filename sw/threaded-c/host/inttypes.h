// The host's, with 64-bit conversions that earth_format() does not narrow.

#pragma GCC system_header
#include_next <inttypes.h>

#undef __PRI64_PREFIX
#undef __PRIPTR_PREFIX
#define __PRI64_PREFIX "ll"
#define __PRIPTR_PREFIX "ll"
