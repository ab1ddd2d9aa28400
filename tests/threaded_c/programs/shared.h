// A header of language_macros.tc.

#pragma once

typedef int *GLOBAL reply_to;

THREADED add_three(int, reply_to, SPTR);

#define REPLY(value)                   \
    do {                               \
        PUT_SYNC(value, result, done); \
        TERMINATE;                     \
    } while (0)
