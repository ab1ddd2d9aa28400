// Software floating point, libm and printf, with no device: it exits as a Linux program does.

#include <math.h>
#include <stdio.h>
#include <string.h>

int work(void);

__asm__(".pushsection .text.start, \"ax\"\n"
        ".globl _start\n"
        "_start:\n"
        ".option push\n"
        ".option norelax\n"
        "la gp, __global_pointer$\n"
        ".option pop\n"
        "la tp, __tls_base\n"
        "li sp, 0x110000\n"
        "call work\n"
        "li a7, 93\n"
        "ecall\n"
        ".popsection");

int work(void)
{
    static volatile double x = 0.75;
    static volatile long long large = -1234567890123;
    char text[80];

    snprintf(text, sizeof text, "%.6f %.6f %.6f %lld", sin(x), exp(x), pow(x, 2.5), large / 1001);
    return strcmp(text, "0.681639 2.117000 0.487139 -1233334555") != 0;
}
