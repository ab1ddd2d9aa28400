// Two sizes of the queue in one program, and their insides:
// --model small=faulty_fifo,Depth=4 --model large=faulty_fifo,Depth=16

#include "large.h"
#include "small.h"

static int64_t capacity(struct gs_sim *sim, uint8_t *valid, const uint8_t *ready)
{
    int64_t accepted = 0;

    *valid = 1;
    for (int i = 0; i < 40; i++) {
        gs_sim_step(sim);
        accepted += *ready;
    }
    *valid = 0;
    return accepted;
}

int main(void)
{
    small_dut *small = small_open();
    large_dut *large = large_open();
    struct gs_internal *words = gs_internal_open(large->sim, "words_q");
    struct gs_internal *head = gs_internal_open(large->sim, "head_q");

    large->in.in_data_i = 0xabcd;
    gs_sim_check(small->sim, "capacity", small_param_Depth,
                 capacity(small->sim, &small->in.in_valid_i, &small->out.in_ready_o));
    gs_sim_check(large->sim, "capacity", 16,
                 capacity(large->sim, &large->in.in_valid_i, &large->out.in_ready_o));
    gs_sim_check(large->sim, "words_q[15]", 0xabcd, (int64_t)gs_internal_get(words, 15));

    // The bits above head_q's five must not reach the model.
    gs_internal_set(words, 3, 0x1234);
    gs_internal_set(head, 0, 0xe3);
    gs_sim_settle(large->sim);
    gs_sim_expect(large->sim, &large->out.out_data_o, 0x1234);
    gs_sim_check(large->sim, "head_q", 3, (int64_t)gs_internal_get(head, 0));
    gs_sim_close(small->sim);
    gs_sim_close(large->sim);
    return 0;
}
