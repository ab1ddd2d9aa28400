#include "buses/bench.h"

#define LOOP "wishbone_loop", "wishbone_driver"

static const struct planted faults[] = {
    {"no cyc", "protocol", "is high while", NULL},
    {"stb falls", "protocol", "fell before", NULL},
    {"adr changes", "protocol", "changed from", NULL},
    {"dat changes", "protocol", "changed from", NULL},
    {"ack and err", "protocol", "are high together", NULL},
    {"second ack", "protocol", "is high with no request to answer", NULL},
    {"no ack", "hang", "_ack", NULL},
    {"all selected", "mismatch", " read ", NULL},
};

Test(wishbone, both_roles_agree)
{
    assert_passes(run_bench(LOOP, "--test 'good/*' --seeds 2"));
    assert_passes(run_bench(LOOP, "--test 'good/*' --stall 0"));
}

Test(wishbone, classic_faults_are_caught)
{
    assert_caught(LOOP, "good/classic", faults, G_N_ELEMENTS(faults));
    assert_fails(run_faulty(LOOP, "--test good/classic", "retry"), "mismatch", "with an error");
}

Test(wishbone, pipelined_faults_are_caught)
{
    assert_caught(LOOP, "good/pipelined", faults, G_N_ELEMENTS(faults));
    assert_fails(run_faulty(LOOP, "--test good/pipelined", "cyc too short"), "hang", "o_ps_ack");
}

Test(wishbone, a_classic_subordinate_may_tie_ack_high)
{
    assert_passes(run_faulty(LOOP, "--test tied/ack_is_allowed", "tied ack"));
}
