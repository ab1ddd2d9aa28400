// Where the mesh's C library and runtime differ from the host's. Static variables are each node's
// own.

#include "machine.h"

#include "soc.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

struct format {
    struct format *next;
    char text[];
};

// Each distinct format is kept once, since one call's may be in use during another.
static const char *keep(struct format *format)
{
    static struct format *kept;

    for (const struct format *other = kept; other; other = other->next) {
        if (strcmp(other->text, format->text) == 0) {
            free(format);
            return other->text;
        }
    }
    format->next = kept;
    kept = format;
    return format->text;
}

const char *earth_format(const char *text)
{
    if (!strchr(text, '%'))
        return text;

    struct format *format = earth_check_memory(calloc(1, sizeof *format + strlen(text) + 1));
    for (char *copy = format->text; *text;) {
        size_t plain = *text == '%' ? 1 + strspn(text + 1, "-+ #'0123456789.*$") : 0;

        memcpy(copy, text, plain);
        copy += plain;
        text += plain;
        if (plain && text[0] == 'l' && text[1] && strchr("diouxXn", text[1]))
            text++;
        if (*text)
            *copy++ = *text++;
    }
    return keep(format);
}

static long long out_of_range(long long nearest)
{
    errno = ERANGE;
    return nearest;
}

int earth_strtol(const char *text, char **rest, int base)
{
    long long value = strtoll(text, rest, base);

    return (int)(value == (int)value ? value : out_of_range(value < 0 ? INT32_MIN : INT32_MAX));
}

unsigned earth_strtoul(const char *text, char **rest, int base)
{
    long long value = strtoll(text, rest, base);

    return value >= -(long long)UINT32_MAX && value <= UINT32_MAX ? value
                                                                  : out_of_range(UINT32_MAX);
}

// The rest are weak, since a program may have its own use for their names.

// rand() gives the sequence that picolibc's does.
static uint64_t state = 1;

__attribute__((weak)) void srandom(unsigned seed)
{
    state = seed;
}

__attribute__((weak)) long random(void)
{
    state = state * 6364136223846793005U + 1;
    return (long)(state >> 32 & 0x7fffffff);
}

__attribute__((weak)) void srand(unsigned seed)
{
    srandom(seed);
}

__attribute__((weak)) int rand(void)
{
    return (int)random();
}

// The host's own state would be shared by the nodes, and starts from another seed.
static unsigned short state48[] = {0x330e, 0xabcd, 0x1234};

__attribute__((weak)) void srand48(long seedval)
{
    state48[0] = 0x330e;
    state48[1] = seedval;
    state48[2] = seedval >> 16;
}

__attribute__((weak)) double drand48(void)
{
    return erand48(state48);
}

__attribute__((weak)) long lrand48(void)
{
    return nrand48(state48);
}

__attribute__((weak)) long mrand48(void)
{
    return jrand48(state48);
}

__attribute__((weak)) unsigned node_id(void)
{
    return earth_machine->node;
}

__attribute__((weak)) unsigned node_count(void)
{
    return earth_machine->node_count;
}

__attribute__((weak)) unsigned mesh_columns(void)
{
    return earth_machine->columns;
}

__attribute__((weak)) unsigned mesh_rows(void)
{
    return earth_machine->node_count / earth_machine->columns;
}

// Time leaps at random, so that output which depends on it varies with the seed.
__attribute__((weak)) uint32_t read_cycles(void)
{
    return earth_machine->time += 1 + earth_random_below(1 << 16);
}

__attribute__((weak)) uint32_t read_instructions(void)
{
    return read_cycles();
}

__attribute__((weak)) clock_t clock(void)
{
    return read_cycles();
}

__attribute__((weak)) time_t time(time_t *timer)
{
    time_t now = read_cycles();

    return timer ? *timer = now : now;
}

__attribute__((weak)) void node_fault(const char *why)
{
    earth_fault("%s", why);
}
