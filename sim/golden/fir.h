// A finite impulse response filter on integers, with exact sums.

#ifndef GOLDEN_FIR_H
#define GOLDEN_FIR_H

#include <stddef.h>
#include <stdint.h>

// Output n: the sum of taps[k] signal[n - k], where the signal is 0 before its start.
__int128 fir_reference(const int32_t *taps, size_t count, const int32_t *signal, size_t n);

#endif
