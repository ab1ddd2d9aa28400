#include "fir.h"

__int128 fir_reference(const int32_t *taps, size_t count, const int32_t *signal, size_t n)
{
    __int128 sum = 0;

    for (size_t k = 0; k < count && k <= n; k++)
        sum += (int64_t)taps[k] * signal[n - k];
    return sum;
}
