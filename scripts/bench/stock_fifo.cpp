// A hand-written test bench for stream_fifo at Width=32: the peer that `make bench` times. It draws
// the stimulus of `goldstep run --stream in:out --stall P`, and makes the same checks.
//
// Usage: stock_fifo BEATS P. Prints: CYCLES SECONDS.

#include "Vstream_fifo.h"

#include <goldstep/random.h>

#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <queue>

int main(int argc, char **argv)
{
    if (argc != 3)
        return 2;

    const uint64_t beats = strtoull(argv[1], nullptr, 10);
    const double stall = strtod(argv[2], nullptr);
    gs_random data = gs_random_seeded(1, 0);
    gs_random stalls = gs_random_seeded(1, 1);
    gs_random noise = gs_random_seeded(1, 2);
    VerilatedContext context;
    Vstream_fifo fifo{&context};
    std::queue<uint32_t> expected;

    fifo.rst_i = 1;
    for (int i = 0; i < 32; i++) {
        fifo.clk_i = i % 2;
        fifo.eval();
    }
    fifo.rst_i = 0;

    const auto start = std::chrono::steady_clock::now();
    uint64_t cycle = 0;
    uint64_t compared = 0;
    uint32_t next = 0;
    uint32_t held = 0;
    bool has_next = false;
    bool is_offering = false;
    bool is_holding = false;

    for (; compared < beats; cycle++) {
        if (!has_next && compared + expected.size() < beats) {
            next = gs_random_biased(&data, 32);
            has_next = true;
        }
        is_offering = is_offering || (has_next && !(stall > 0 && gs_random_chance(&stalls, stall)));
        fifo.in_valid_i = is_offering;
        fifo.in_data_i = is_offering || stall == 0 ? next : gs_random_next(&noise);
        fifo.out_ready_i = !(stall > 0 && gs_random_chance(&stalls, stall));
        fifo.clk_i = 0;
        fifo.eval();

        if (is_offering && fifo.in_ready_o) {
            expected.push(next);
            has_next = is_offering = false;
        }
        if (is_holding && (!fifo.out_valid_o || fifo.out_data_o != held))
            return 1;
        is_holding = fifo.out_valid_o && !fifo.out_ready_i;
        held = fifo.out_data_o;
        if (fifo.out_valid_o && fifo.out_ready_i) {
            if (expected.empty() || fifo.out_data_o != expected.front())
                return 1;
            expected.pop();
            compared++;
        }
        fifo.clk_i = 1;
        fifo.eval();
    }

    const std::chrono::duration<double> seconds = std::chrono::steady_clock::now() - start;
    printf("%" PRIu64 " %f\n", cycle, seconds.count());
    return 0;
}
