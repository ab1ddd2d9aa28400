// How a Threaded-C program starts and ends.

#include <earth.h>
#include <stdlib.h>

EARTH_ARGUMENTS(MAIN){};
EARTH_DECLARE_PROCEDURE(MAIN);

int main(void)
{
    if (EARTH_NODE_ID == 0)
        EARTH_INVOKE(0, MAIN);
    EARTH_END_FIBER();
}

// The last operations may yet be at fault.
void earth_finish_(void)
{
    earth_fence_();
    exit(0);
}
