// fib, as the translator gives it.

#include <earth.h>
#include <stdio.h>

#ifndef N
#define N 20
#endif

EARTH_ARGUMENTS(fib)
{
    int n;
    int *result;
    earth_sptr done;
};
EARTH_DECLARE_PROCEDURE(fib);

EARTH_FRAME(fib)
{
    EARTH_ARGUMENTS(fib) arguments;
    int a, b;
};
EARTH_DECLARE_FIBER(fib, sum, 0);

EARTH_PROCEDURE(fib, 1)
{
    EARTH_OPEN_SLOT(fib, sum, 2, 2);
    if (earth_frame->arguments.n < 2) {
        EARTH_PUT_SYNC(earth_frame->arguments.n, earth_frame->arguments.result,
                       earth_frame->arguments.done);
        EARTH_TERMINATE();
    }
    EARTH_TOKEN(fib, earth_frame->arguments.n - 1, EARTH_TO_GLOBAL(&earth_frame->a),
                EARTH_TO_SPTR(fib, sum));
    EARTH_TOKEN(fib, earth_frame->arguments.n - 2, EARTH_TO_GLOBAL(&earth_frame->b),
                EARTH_TO_SPTR(fib, sum));
    EARTH_END_FIBER();
}

EARTH_FIBER(fib, sum)
{
    EARTH_PUT_SYNC(earth_frame->a + earth_frame->b, earth_frame->arguments.result,
                   earth_frame->arguments.done);
    EARTH_TERMINATE();
    EARTH_END_FIBER();
}

EARTH_ARGUMENTS(MAIN){};
EARTH_DECLARE_PROCEDURE(MAIN);

EARTH_FRAME(MAIN)
{
    EARTH_ARGUMENTS(MAIN) arguments;
    int answer;
};
EARTH_DECLARE_FIBER(MAIN, show, 0);

EARTH_PROCEDURE(MAIN, 1)
{
    EARTH_OPEN_SLOT(MAIN, show, 1, 1);
    EARTH_TOKEN(fib, N, EARTH_TO_GLOBAL(&earth_frame->answer), EARTH_TO_SPTR(MAIN, show));
    EARTH_END_FIBER();
}

EARTH_FIBER(MAIN, show)
{
    printf("%d\n", earth_frame->answer);
    EARTH_FINISH();
    EARTH_END_FIBER();
}
