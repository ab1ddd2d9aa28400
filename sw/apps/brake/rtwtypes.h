/*
 * File: rtwtypes.h
 *
 * The types that generated code uses, for a 32-bit core.
 */

#ifndef RTWTYPES_H
#define RTWTYPES_H

#include <stdbool.h>

typedef signed char int8_T;
typedef unsigned char uint8_T;
typedef short int16_T;
typedef unsigned short uint16_T;
typedef int int32_T;
typedef unsigned int uint32_T;
typedef float real32_T;
typedef double real_T;
typedef unsigned char boolean_T;

#endif
