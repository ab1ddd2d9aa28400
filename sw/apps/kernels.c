// Cycles for each instruction on sorting, CRC and matrix multiplication, by the core's counters.
// Each node has its own data and its own order, so that no two do the same thing at once.

#include <soc.h>
#include <stdio.h>
#include <stdlib.h>

#ifndef REPEATS
#define REPEATS 1
#endif

enum { VALUES = 512, SIDE = 16 };

static int values[VALUES], product[SIDE][SIDE];
static uint32_t crc_table[256];

static void fill(void)
{
    uint32_t state = 1 + node_id();

    for (int i = 0; i < VALUES; i++) {
        state = state * 1664525 + 1013904223;
        values[i] = (int)(state >> 20);
    }
}

static uint32_t insertion_sort(void)
{
    for (int i = 1; i < VALUES / 4; i++) {
        int value = values[i], j = i;

        for (; j > 0 && values[j - 1] > value; j--)
            values[j] = values[j - 1];
        values[j] = value;
    }
    return values[VALUES / 8];
}

static void sort_range(int low, int high)
{
    int pivot = values[(low + high) / 2], i = low, j = high;

    while (i <= j) {
        while (values[i] < pivot)
            i++;
        while (values[j] > pivot)
            j--;
        if (i <= j) {
            int swapped = values[i];

            values[i++] = values[j];
            values[j--] = swapped;
        }
    }
    if (low < j)
        sort_range(low, j);
    if (i < high)
        sort_range(i, high);
}

static uint32_t quicksort(void)
{
    sort_range(0, VALUES - 1);
    return values[VALUES / 2];
}

static int compare(const void *a, const void *b)
{
    return *(const int *)a - *(const int *)b;
}

static uint32_t library_sort(void)
{
    qsort(values, VALUES, sizeof *values, compare);
    return values[VALUES / 2];
}

static uint32_t crc_of_byte(uint32_t crc)
{
    for (int bit = 0; bit < 8; bit++)
        crc = crc & 1 ? crc >> 1 ^ 0xedb88320 : crc >> 1;
    return crc;
}

static uint32_t crc_by_bits(void)
{
    uint32_t crc = UINT32_MAX;

    for (size_t i = 0; i < sizeof values; i++)
        crc = crc_of_byte(crc ^ ((const uint8_t *)values)[i]);
    return ~crc;
}

static uint32_t crc_by_table(void)
{
    uint32_t crc = UINT32_MAX;

    for (size_t i = 0; i < sizeof values; i++)
        crc = crc >> 8 ^ crc_table[(crc ^ ((const uint8_t *)values)[i]) & 0xff];
    return ~crc;
}

static uint32_t matrix_multiply(void)
{
    const int *a = values, *b = values + SIDE * SIDE;

    for (int i = 0; i < SIDE; i++) {
        for (int j = 0; j < SIDE; j++) {
            int sum = 0;

            for (int k = 0; k < SIDE; k++)
                sum += a[i * SIDE + k] * b[k * SIDE + j];
            product[i][j] = sum;
        }
    }
    return product[values[0] % SIDE][values[1] % SIDE];
}

static void measure(const char *name, uint32_t (*kernel)(void))
{
    unsigned long cycles = 0, instructions = 0, result = 0;

    for (int repeat = 0; repeat < REPEATS; repeat++) {
        fill();
        cycles -= read_cycles();
        instructions -= read_instructions();
        result = kernel();
        instructions += read_instructions();
        cycles += read_cycles();
    }
    if (node_id() == 0)
        printf("%-16s %.3f cycles an instruction, result %lu\n", name,
               (double)cycles / (double)instructions, result);
}

static const struct {
    const char *name;
    uint32_t (*run)(void);
} kernels[] = {
    {"insertion sort", insertion_sort},
    {"quicksort", quicksort},
    {"qsort", library_sort},
    {"CRC by bits", crc_by_bits},
    {"CRC by table", crc_by_table},
    {"matrix multiply", matrix_multiply},
};

int main(void)
{
    enum { KERNELS = sizeof kernels / sizeof *kernels };

    for (int byte = 0; byte < 256; byte++)
        crc_table[byte] = crc_of_byte(byte);
    for (unsigned i = node_id(); i < node_id() + KERNELS; i++)
        measure(kernels[i % KERNELS].name, kernels[i % KERNELS].run);
    return 0;
}
